// The FIS files of MATLAB, of Octave's fuzzy-logic-toolkit and of fuzzylite. The three give the
// same lines different meanings, so a file is taken for MATLAB's unless it shows a mark of another.
#pragma once

#include "formats/formats.hpp"
#include "formats/source_text.hpp"

namespace fuzzysim::formats {

/// The result has no meaning if there were errors.
fuzzy::System read_fis(const SourceText& source);

/// In the dialect that keeps the meaning best, and MATLAB's among equals.
Written write_fis(const fuzzy::System& system);

}  // namespace fuzzysim::formats
