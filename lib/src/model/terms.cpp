#include "model/terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "model/compiler.hpp"

namespace fuzzysim::model {
namespace {

using Corners = std::vector<fuzzy::Corner>;

fuzzy::Corner corner(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

Corners from_points(Binding& binding, const Syntax& shape) {
  Corners corners;
  for (std::size_t i = 1; i < shape.parts.size(); ++i) {
    const Constant point = Compiler::constant(binding, shape.parts[i]);
    if (point.type != Type::place || point.y < 0 || point.y > 1) {
      throw Mistake{shape.parts[i].span, "expected [x, membership], with a membership from 0 to 1"};
    }
    corners.push_back(corner(point.value, point.y));
  }
  return corners;
}

Corners from_numbers(Binding& binding, const Syntax& shape, const std::string& name) {
  std::vector<double> n;
  for (std::size_t i = 1; i < shape.parts.size(); ++i) {
    n.push_back(Compiler::constant_number(binding, shape.parts[i]));
  }
  if (name == "triangle" && n.size() == 3)
    return {corner(n[0], 0), corner(n[1], 1), corner(n[2], 0)};
  if (name == "trapezoid" && n.size() == 4) {
    return {corner(n[0], 0), corner(n[1], 1), corner(n[2], 1), corner(n[3], 0)};
  }
  if (n.size() != 2) return {};
  if (name == "left") return {corner(n[0], 1), corner(n[0] + n[1], 0)};
  if (name == "right") return {corner(n[0] - n[1], 0), corner(n[0], 1)};
  if (name == "middle") return {corner(n[0] - n[1], 0), corner(n[0], 1), corner(n[0] + n[1], 0)};
  return {};
}

}  // namespace

Corners corners_of(Binding& binding, const Syntax& shape) {
  static const std::map<std::string, std::string_view> usages = {
      {"left", "centre, spread"}, {"right", "centre, spread"}, {"middle", "centre, spread"},
      {"triangle", "a, b, c"},    {"trapezoid", "a, b, c, d"}, {"points", "[x, membership], ..."}};
  const bool is_call = shape.form == Syntax::Form::call;
  const std::string name = lower(is_call ? shape.parts[0].text : shape.text);
  const auto usage = usages.find(name);
  if (!is_call || usage == usages.end()) {
    std::vector<std::string> known;
    known.reserve(usages.size());
    for (const auto& [each, arguments] : usages) known.push_back(each);
    throw Mistake{shape.span, "expected a shape, such as left(5, 2)", binding.suggest(name, known)};
  }
  Corners corners =
      name == "points" ? from_points(binding, shape) : from_numbers(binding, shape, name);
  const std::string hint = fmt::format("write {}({})", name, usage->second);
  if (corners.empty()) throw Mistake{shape.span, "this shape has the wrong number of values", hint};
  if (!std::is_sorted(corners.begin(), corners.end(), [](auto a, auto b) { return a.x < b.x; })) {
    throw Mistake{shape.span, "a shape's corners must go from left to right", hint};
  }
  if (!std::isfinite(corners.back().x - corners.front().x)) {
    throw Mistake{shape.span, "this shape is too wide"};
  }
  return corners;
}

Terms terms_of(Binding& binding, const Node& terms) {
  Terms result;
  for (const Node& entry : terms) {
    Corners corners = {{}};
    if (entry.syntax) binding.attempt([&] { corners = corners_of(binding, *entry.syntax); });
    result.push_back({entry.key, std::move(corners)});
  }
  return result;
}

std::uint32_t term_index(const Binding& binding, const Terms& terms, const Syntax& name) {
  for (std::uint32_t i = 0; i < terms.size(); ++i) {
    if (terms[i].name == name.text) return i;
  }
  std::vector<std::string> known;
  for (const fuzzy::Term& term : terms) known.push_back(term.name);
  throw Mistake{name.span, fmt::format("no term '{}'", name.text),
                binding.suggest(name.text, known)};
}

std::vector<fuzzy::Hedge> hedges_of(const Syntax& is) {
  std::vector<fuzzy::Hedge> hedges;
  for (std::size_t i = 1; i + 1 < is.parts.size(); ++i) {
    const std::string& word = is.parts[i].text;
    if (word == "not") {
      hedges.push_back(fuzzy::Hedge::negation);
    } else {
      hedges.push_back(word == "very" ? fuzzy::Hedge::very : fuzzy::Hedge::fairly);
    }
  }
  return hedges;
}

}  // namespace fuzzysim::model
