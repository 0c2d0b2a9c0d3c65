#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/maths.hpp"
#include "model/compiler.hpp"
#include "model/ground.hpp"
#include "model/maps.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

/// The classes that every fuel map has; the declared ones follow.
enum FuelClass : std::uint8_t { ordinary_fuel, no_fuel, first_declared_fuel };

const Bounds health_bounds = Bounds::above(0, 1e12);

fire::Rule rule_of(Binding& binding, const Node& node) {
  fire::Rule rule;
  rule.health = binding.single(node["health"], 100, health_bounds);
  rule.damage =
      binding.model.run.step.per_tick(binding.single(node["damage"], 50, Bounds::from(0, 1e12)));
  rule.burnout = binding.single(node["burnout"], -300, Bounds::from(-1e12, 1e12));
  if (rule.burnout >= 0)
    binding.diagnostics.error(node["burnout"].span, "'burnout' must be below 0");
  const double neighbours = binding.number(node["neighbours"], 4);
  if (neighbours == 0 || neighbours == 4 || neighbours == 8) {
    rule.neighbours = static_cast<int>(neighbours);
  } else {
    binding.diagnostics.error(node["neighbours"].span, "'neighbours' must be 4, 8 or 0");
  }
  rule.budget = static_cast<std::size_t>(binding.number(node["budget"], 0, Bounds::count(0, 1e9)));
  rule.slope = binding.single(node["slope"], 0, Bounds::from(0, 1000));
  rule.variation = binding.single(node["variation"], 0, Bounds::from(0, 0.99));
  rule.regrow_after = binding.ticks(node["regrow"], 0);
  return rule;
}

std::vector<ValueSet> values_of_classes(Binding& binding, const Node& classes) {
  std::vector<ValueSet> sets;
  for (const Node& entry : classes) {
    const ValueSet own(binding, entry["values"]);
    const auto earlier = std::find_if(sets.begin(), sets.end(),
                                      [&](const ValueSet& set) { return set.covers(own); });
    if (earlier != sets.end() && !entry["values"].children.empty()) {
      binding.diagnostics.warning(entry["values"].span,
                                  fmt::format("the class '{}' has all of these values",
                                              classes.children[earlier - sets.begin()].key),
                                  "the first to list a value has it, so move this class up");
    }
    sets.push_back(own);
  }
  return sets;
}

/// A cell of fire is what lies at its centre, so a barrier that is narrower has gaps.
void warn_of_thin_barriers(Binding& binding, float fire_cell, float ground_cell) {
  for (const char* key : {"water", "obstacles"}) {
    for (const Node& node : binding.root["world"][key]) {
      const std::optional<nav::Area> area = area_of(binding, node);
      const std::optional<nav::Box> box = area ? nav::bounds_of(*area) : std::nullopt;
      if (!area || !box) continue;
      const Point sides = box->high - box->low;
      const auto* line = std::get_if<nav::Line>(&*area);
      const float width = line != nullptr ? line->width : std::min(sides.x, sides.y);
      if (std::max(width, ground_cell) >= fire_cell || std::max(sides.x, sides.y) < 3 * fire_cell)
        continue;
      binding.diagnostics.warning(
          node.span, fmt::format("fire can cross this, since its cells are {} m wide", fire_cell),
          "widen it, or give 'fire' a smaller 'cell'");
    }
  }
}

void read_fuel_map(Binding& binding, const Node& fuel, FireSettings& fire) {
  const std::vector<ValueSet> sets = values_of_classes(binding, fuel["classes"]);
  const auto overlay = overlay_of(binding, fuel["file"]);
  if (!overlay) return;
  const double own_cell = std::max(overlay->extent.cell_width, overlay->extent.cell_height);
  if (own_cell < 0.9 * fire.grid.cell && !binding.root["fire"]["cell"].present()) {
    binding.diagnostics.warning(
        fuel["file"].span,
        fmt::format(
            "this grid has cells of {:g} m, and the fire of {:g} m, so narrow roads are lost",
            own_cell, fire.grid.cell),
        "give 'fire' a 'cell'");
  }
  std::set<float> unlisted;
  const auto class_of = [&](float value) -> std::uint8_t {
    constexpr std::size_t most_named = 12;
    if (std::isnan(value)) return no_fuel;
    const auto found = std::find_if(sets.begin(), sets.end(),
                                    [&](const ValueSet& set) { return set.contains(value); });
    if (found != sets.end())
      return static_cast<std::uint8_t>(first_declared_fuel + (found - sets.begin()));
    if (unlisted.size() < most_named) unlisted.insert(value);
    return ordinary_fuel;
  };
  for (Cell cell; cell.row < fire.grid.rows; ++cell.row) {
    for (cell.col = 0; cell.col < fire.grid.cols; ++cell.col)
      fire.classes[fire.grid.index(cell)] = class_of(overlay->at(fire.grid.centre(cell)));
  }
  if (unlisted.empty()) return;
  binding.diagnostics.warning(
      fuel["file"].span,
      fmt::format("this grid has values that no class lists: {}", fmt::join(unlisted, ", ")),
      "those cells burn, with the fire's own 'health'");
}

void bind_fuel(Binding& binding, const Node& fuel, FireSettings& fire) {
  constexpr std::size_t most_classes = 256 - first_declared_fuel;
  if (fuel["classes"].children.size() > most_classes)
    return binding.diagnostics.error(
        fuel.key_span, fmt::format("this is over the limit of {} classes", most_classes));
  fire.classes.resize(fire.grid.size(), ordinary_fuel);
  fire.healths.assign(first_declared_fuel, fire.rule.health);
  read_fuel_map(binding, fuel, fire);
  std::vector<bool> burns = {true, false};
  for (const Node& entry : fuel["classes"]) {
    if (entry["values"].present() && !fuel["file"].present()) {
      binding.diagnostics.error(entry["values"].key_span,
                                "'values' are those of a 'file', which 'fuel' lacks");
    } else if (entry.usable() && !entry["values"].present() && !entry["areas"].present()) {
      binding.diagnostics.error(entry.key_span,
                                fmt::format("'{}' needs 'values' or 'areas'", entry.key));
    }
    for (const nav::Area& area : areas_of(binding, entry["areas"])) {
      nav::for_each_cell(area, fire.grid, [&](Cell cell) {
        fire.classes[fire.grid.index(cell)] = static_cast<std::uint8_t>(burns.size());
      });
    }
    fire.healths.push_back(binding.single(entry["health"], fire.rule.health, health_bounds));
    burns.push_back(!entry["burns"].present() || binding.flag(entry["burns"]));
  }
  fire.fireproof.resize(fire.classes.size());
  std::transform(fire.classes.begin(), fire.classes.end(), fire.fireproof.begin(),
                 [&](std::uint8_t fuel_class) { return !burns[fuel_class]; });
}

expr::Program wind_of(Binding& binding, const Node& wind) {
  Compiler compiler(binding, KindId::world, "fire.wind");
  expr::Builder& code = compiler.code();
  const Id effect = compiler.number(wind["effect"], 0.15, Bounds::from(0, 100));
  const Id against = code.minus(
      code.op(Op::multiply, compiler.number(wind["speed"], 0, Bounds::from(0, 1000)), effect));
  const Id angle =
      code.op(Op::multiply, compiler.number(wind["from"], 270), code.constant(maths::pi / 180));
  const std::vector<Id> parts = {code.op(Op::multiply, against, code.op(Op::sin, angle)),
                                 code.op(Op::multiply, against, code.op(Op::cos, angle))};
  for (const Id part : parts) code.check(part, wind.key_span);
  return compiler.finish(parts);
}

std::vector<Ignition> ignitions_of(Binding& binding, const Node& node, const GridShape& grid) {
  const double unit = binding.number(node["unit"], 1, Bounds::above(0, 1e9));
  const auto overlay = overlay_of(binding, node["file"]);
  std::vector<Ignition> ignitions;
  for (Cell cell; overlay && cell.row < grid.rows; ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols; ++cell.col) {
      const float time = overlay->at(grid.centre(cell));
      if (time >= 0)
        ignitions.push_back(
            {binding.model.run.step.ticks_nearest(static_cast<float>(time * unit)), cell});
    }
  }
  std::stable_sort(ignitions.begin(), ignitions.end(),
                   [](Ignition a, Ignition b) { return a.at < b.at; });
  return ignitions;
}

}  // namespace

void bind_fire(Binding& binding, float ground_cell) {
  const Node& node = binding.root["fire"];
  if (!node.present() && !binding.lights_fires) return;
  FireSettings& fire = binding.model.fire.emplace(
      FireSettings{grid_over(binding, node["cell"], ground_cell), rule_of(binding, node)});
  fire.height = binding.single(node["height"], 2, Bounds::from(0, 1e6));
  if (fire.rule.neighbours > 0 && fire.grid.cell > ground_cell)
    warn_of_thin_barriers(binding, fire.grid.cell, ground_cell);
  if (node["fuel"].usable()) bind_fuel(binding, node["fuel"], fire);
  if (node["wind"].usable()) fire.wind = wind_of(binding, node["wind"]);
  fire.ignitions = ignitions_of(binding, node["ignitions"], fire.grid);
}

}  // namespace fuzzysim::model
