#include "formats/fcl_draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fuzzysim::formats::fcl {

using fuzzy::Formula;

void Extent::include(double x) {
  if (!std::isfinite(x)) return;
  low = std::min(low, x);
  high = std::max(high, x);
}

Declared& Draft::read_variable(Cursor& cursor) {
  const std::string_view name = cursor.word("a variable");
  const std::optional<std::uint32_t> index = names.find(name);
  if (!index)
    cursor.fail(name, fmt::format("unknown variable {}", in_quotes(name)), names.hint(name));
  return declared[*index];
}

std::optional<Formula> Draft::value_of(const Declared& entry, const Declared& owner) {
  using enum Declared::Role;
  if (entry.role == input) return Formula(Formula::Op::input, {}, entry.index);
  if (entry.role == local) return Formula(entry.initial.value_or(0));
  if (owner.role != output || entry.index >= owner.index) return std::nullopt;
  return Formula(Formula::Op::output, {}, entry.index);
}

Formula Draft::read_value(Cursor& cursor, const Declared& owner) {
  if (cursor.at_number()) return cursor.number();
  if (!cursor.peek().word) cursor.fail_expecting("a number or a variable");
  const Declared& entry = read_variable(cursor);
  std::optional<Formula> value = value_of(entry, owner);
  if (!value) {
    cursor.fail(cursor.last(),
                fmt::format("{} has no value yet when the terms of {} are needed",
                            in_quotes(entry.name), in_quotes(owner.name)),
                "a term may use inputs, and outputs that are declared before its own");
  }
  return std::move(*value);
}

bool read_switch(Cursor& cursor) {
  cursor.expect_assignment();
  if (cursor.accept("TRUE")) return true;
  if (!cursor.accept("FALSE")) cursor.fail_expecting("TRUE or FALSE");
  return false;
}

bool Settings::accept(Cursor& cursor, std::string_view key) {
  if (!cursor.accept(key)) return false;
  if (std::ranges::find(seen_, key) != seen_.end()) {
    cursor.fail(cursor.last(), fmt::format("{} is given twice", key));
  }
  seen_.push_back(key);
  return true;
}

}  // namespace fuzzysim::formats::fcl
