#include "model/possibility.hpp"

#include <algorithm>
#include <array>

#include "expr/reach.hpp"
#include "fuzzy/corners.hpp"
#include "fuzzy/membership.hpp"

namespace fuzzysim::model {
namespace {

using expr::Interval;

constexpr float largest_float = std::numeric_limits<float>::max();

Interval bounds_of_field(const Kind& kind, FieldId field) {
  if (field == FieldId::state_done || field == FieldId::burning) return {0, 1, true};
  if (field == FieldId::state_ticks || field == FieldId::x || field == FieldId::y)
    return {0, largest_float};
  for (const MachineState& state : kind.states) {
    if (state.fuzzy && state.fuzzy->activity == field) return {0, 1};
  }
  const Variable* variable = kind.variable(field);
  if (variable == nullptr) return {};
  if (variable->type == Type::truth) return {0, 1};
  return {variable->low, variable->high, kind.stock(field) != nullptr};
}

/// A straight term is highest and lowest at a corner or at an end.
Interval bounds_of_membership(const fuzzy::Term& term, Interval x) {
  const auto corners = fuzzy::Corners::of(term);
  if (!corners) return {};
  std::array<float, 2> ends = {std::max(x.low, -largest_float), std::min(x.high, largest_float)};
  std::array<float, 2> heights{};
  fuzzy::membership(term, ends.data(), heights.data(), ends.size());
  Interval result{std::min(heights[0], heights[1]), std::max(heights[0], heights[1])};
  for (const fuzzy::Corner corner : corners->list()) {
    if (corner.x < x.low || corner.x > x.high) continue;
    result = {std::min(result.low, corner.y), std::max(result.high, corner.y)};
  }
  return result;
}

}  // namespace

bool can_be_positive(const Model& model, KindId kind, const expr::Program& program,
                     std::size_t& budget) {
  const auto host = [&](std::uint32_t number, std::span<const Interval> arguments) -> Interval {
    const Request& request = model.requests[number];
    switch (request.ask) {
      case Ask::own: return bounds_of_field(model.kind(kind), static_cast<FieldId>(request.index));
      case Ask::clock:
        return request.index <= index(Reading::night) ? Interval{0, 1, true}
                                                      : Interval{0, largest_float};
      case Ask::uniform: return {0, 1};
      case Ask::chance:
      case Ask::sight:
      case Ask::fire_at: return {0, 1, true};
      case Ask::membership: return bounds_of_membership(model.terms[request.index], arguments[0]);
      default: return {};
    }
  };
  return expr::can_reach(program, std::numeric_limits<float>::denorm_min(), host, budget);
}

}  // namespace fuzzysim::model
