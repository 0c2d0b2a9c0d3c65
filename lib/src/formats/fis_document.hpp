#pragma once

#include <string_view>
#include <vector>

#include "formats/fis_words.hpp"
#include "formats/source_text.hpp"

namespace fuzzysim::formats::fis {

struct Entry {
  std::string_view key;
  std::string_view value;  ///< Without the quotes or brackets round it.

  bool is(std::string_view word) const { return same_but_for_case(key, word); }
};

/// MF1='name':'function',[parameters]
struct TermEntry {
  std::string_view key;
  std::string_view name;
  std::string_view function;
  std::string_view parameters;
};

struct Section {
  std::string_view head;
  std::vector<Entry> entries;
  std::vector<TermEntry> terms;

  const Entry* find(std::string_view key) const;
};

/// A FIS file divided into its parts, which are views into its text.
struct Document {
  Section system;
  std::vector<Section> inputs;
  std::vector<Section> outputs;
  std::vector<std::string_view> rules;
  Dialect dialect = matlab;
};

Document divide(const SourceText& source);

/// The indexes, the weight and the connective of a rule.
inline std::vector<std::string_view> rule_fields(std::string_view rule) {
  return split(rule, " \t,():");
}

}  // namespace fuzzysim::formats::fis
