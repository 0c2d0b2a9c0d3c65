// Short ways to write a system, and the systems that tests and benchmarks share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

inline Term shaped(Shape shape, const std::vector<double>& parameters) {
  return {"term", shape, {parameters.begin(), parameters.end()}};
}
inline Term points(const std::vector<double>& pairs) { return shaped(Shape::points, pairs); }
inline Term left(float c, float s) { return points({c, 1, c + s, 0}); }
inline Term right(float c, float s) { return points({c - s, 0, c, 1}); }
inline Term triangle(float a, float b, float c) { return shaped(Shape::triangle, {a, b, c}); }
inline Term middle(float c, float s) { return triangle(c - s, c, c + s); }
inline Term trapezoid(float a, float b, float c, float d) {
  return shaped(Shape::trapezoid, {a, b, c, d});
}

inline Condition is(std::uint32_t input, std::uint32_t term) {
  return {.kind = Condition::Kind::is, .variable = input, .term = term};
}
inline Condition given(std::uint32_t truth) {
  return {.kind = Condition::Kind::given, .variable = truth};
}
inline Condition all_of(std::vector<Condition> parts) {
  return {.kind = Condition::Kind::all, .parts = std::move(parts)};
}
inline Condition any_of(std::vector<Condition> parts) {
  return {.kind = Condition::Kind::any, .parts = std::move(parts)};
}
inline Condition with_hedge(Hedge hedge, Condition part) {
  return {.kind = Condition::Kind::hedged, .hedge = hedge, .parts = {std::move(part)}};
}

/// Concludes a term of the first output.
inline Rule rule(Condition condition, std::uint32_t term, std::vector<Hedge> hedges = {}) {
  return {.condition = std::move(condition), .conclusions = {{0, term, std::move(hedges)}}};
}

/// One output, whose terms are clipped at one given truth each.
inline System given_heights(Output output) {
  System system{.name = "heights", .blocks = {{}}};
  system.givens.resize(output.variable.terms.size());
  for (std::uint32_t i = 0; i < system.givens.size(); ++i) {
    system.blocks[0].rules.push_back(rule(given(i), i));
  }
  system.outputs.push_back(std::move(output));
  return system;
}

/// Triangles that sum to 1 over [0, 1].
inline Variable partition(std::uint32_t terms) {
  Variable variable{.name = "share"};
  const float spacing = 1 / static_cast<float>(terms - 1);
  for (std::uint32_t i = 0; i < terms; ++i) {
    const auto place = static_cast<float>(i);
    variable.terms.push_back(
        triangle((place - 1) * spacing, place * spacing, (place + 1) * spacing));
  }
  return variable;
}

/// A rule for every combination of three terms an input.
inline System rule_matrix(std::uint32_t inputs, Output output) {
  System system{
      .name = "matrix", .inputs = std::vector<Variable>(inputs, partition(3)), .blocks = {{}}};
  std::uint32_t rules = 1;
  for (std::uint32_t i = 0; i < inputs; ++i) rules *= 3;
  for (std::uint32_t number = 0; number < rules; ++number) {
    std::vector<Condition> parts;
    std::uint32_t sum = 0;
    for (std::uint32_t i = 0, place = rules / 3; i < inputs; ++i, place /= 3) {
      parts.push_back(is(i, number / place % 3));
      sum += parts.back().term;
    }
    const auto terms = static_cast<std::uint32_t>(output.variable.terms.size());
    system.blocks[0].rules.push_back(rule(all_of(std::move(parts)), sum % terms));
  }
  system.outputs.push_back(std::move(output));
  return system;
}

/// With what a reader of FLL would set.
inline System as_imported(System system) {
  for (RuleBlock& block : system.blocks) block.habits = Habits::fuzzylite;
  for (Output& output : system.outputs) output.merge = Merge::rules;
  return system;
}

}  // namespace fuzzysim::fuzzy
