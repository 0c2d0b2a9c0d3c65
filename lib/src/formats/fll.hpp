// The FuzzyLite Language of fuzzylite 6, with the spellings of version 5 that it still accepts.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "formats/formats.hpp"
#include "formats/source_text.hpp"

namespace fuzzysim::formats {

/// Those of the activation method Threshold.
inline constexpr std::array<std::pair<std::string_view, fuzzy::Formula::Op>, 6> fll_comparisons{
    {{"<", fuzzy::Formula::Op::lt},
     {"<=", fuzzy::Formula::Op::le},
     {"==", fuzzy::Formula::Op::eq},
     {"!=", fuzzy::Formula::Op::neq},
     {">=", fuzzy::Formula::Op::ge},
     {">", fuzzy::Formula::Op::gt}}};

/// The result has no meaning if there were errors.
fuzzy::System read_fll(const SourceText& source);

Written write_fll(const fuzzy::System& system);

}  // namespace fuzzysim::formats
