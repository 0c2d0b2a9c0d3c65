// Rules as the sentences of FLL and FCL, and the names that those can hold.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/formats.hpp"
#include "formats/source_text.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::formats {

/// A copy whose variables and terms have distinct names of ASCII letters, digits and `_`, none of
/// them a word of rules or formulas, nor one of `reserved` (in lower case). With `fold_case`, names
/// must differ by more than letter case. Each change gets a note.
fuzzy::System with_safe_names(fuzzy::System system, std::span<const std::string_view> reserved,
                              bool fold_case, std::vector<std::string>& notes);

struct RuleStyle {
  std::string_view format;           ///< What refusals call it: "FLL".
  bool capitals = false;             ///< IF and AND, not if and and. Hedges but NOT stay small.
  std::string_view joint = " and ";  ///< Between conclusions.
  bool negated_groups = false;       ///< Whether `not (a is b or c is d)` can be written.
};

/// "if a is very b and (c is d or e is f) then g is h with 0.5", or else a refusal. Without
/// `negated_groups`, `not` moves inwards where the block's norms allow. Hedges in conclusions are
/// written as they stand: what they change is the caller's concern.
std::string rule_text(const fuzzy::System& system, const fuzzy::RuleBlock& block,
                      const fuzzy::Rule& rule, const RuleStyle& style,
                      std::vector<Refusal>& refusals);

fuzzy::Condition hedged(fuzzy::Hedge hedge, fuzzy::Condition part);

/// Finds variables and terms by their exact names, or else whatever the case and punctuation.
class NameIndex {
 public:
  void add(std::string_view name, std::uint32_t index);
  std::optional<std::uint32_t> exactly(std::string_view name) const;
  std::optional<std::uint32_t> find(std::string_view name) const;
  /// For a name that was not found.
  std::string hint(std::string_view name) const;

 private:
  std::map<std::string, std::uint32_t, std::less<>> exact_;
  std::map<std::string, std::optional<std::uint32_t>, std::less<>> folded_;
};

/// Reads FLL's rules about the variables that a system has.
class RuleReader {
 public:
  RuleReader(const SourceText& source, const fuzzy::System& system);
  /// Reports any error.
  std::optional<fuzzy::Rule> read(std::string_view piece) const;

 private:
  class Sentence;

  const SourceText& source_;
  std::uint32_t input_count_;
  NameIndex variables_;           ///< Inputs, then outputs.
  std::vector<NameIndex> terms_;  ///< By variable.
};

}  // namespace fuzzysim::formats
