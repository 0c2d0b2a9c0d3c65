#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/ground.hpp"
#include "model/maps.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

constexpr double max_metres = 1e6;

/// Returns the cell to use unless one is stated.
float bind_size(Binding& binding, const Node& world) {
  const std::size_t errors_before = binding.diagnostics.error_count();
  const auto grid = leading_grid(binding);
  binding.model.size = {100, 100};
  std::optional<Point> size = binding.pair(world["size"]);
  binding.size_known = world.form != Node::Form::broken && (size || !world["size"].present()) &&
                       binding.diagnostics.error_count() == errors_before;
  double cell = 1;
  if (grid && grid->extent) {
    cell = std::min(grid->extent->cell_width, grid->extent->cell_height);
    if (!size)
      size = Point{static_cast<float>(grid->cols * grid->extent->cell_width),
                   static_cast<float>(grid->rows * grid->extent->cell_height)};
  } else if (grid && size) {
    cell = double{size->x} / grid->cols;
  } else if (grid) {
    size = Point{static_cast<float>(grid->cols), static_cast<float>(grid->rows)} *
           binding.single(world["cell"], 1, Bounds::from(1e-3, max_metres));
  }
  if (!size) return 1;
  const bool fits = binding.attempt([&] {
    for (const float side : {size->x, size->y})
      require_within(side, Bounds::above(0, max_metres), "size",
                     world["size"].present() ? world["size"].span : world.site());
    binding.model.size = *size;
  });
  binding.size_known &= fits;
  return fits ? static_cast<float>(cell) : 1;
}

std::vector<float> heights_of(Binding& binding, const Node& file, const GridShape& grid) {
  const auto overlay = overlay_of(binding, file);
  std::vector<float> heights(overlay ? grid.size() : 0);
  for (Cell cell; overlay && cell.row < grid.rows; ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols; ++cell.col)
      heights[grid.index(cell)] = overlay->smooth_at(grid.centre(cell));
  }
  const auto is_known = [](float height) { return !std::isnan(height); };
  if (overlay && std::none_of(heights.begin(), heights.end(), is_known))
    binding.diagnostics.error(file.span, "this grid has no data anywhere in the world");
  const auto wild = std::find_if(heights.begin(), heights.end(),
                                 [](float height) { return std::fabs(height) > max_metres; });
  if (wild != heights.end())
    binding.diagnostics.error(file.span, fmt::format("this grid has a height of {}", *wild),
                              "if that stands for no data, give it as NODATA_value");
  return heights;
}

}  // namespace

GridShape grid_over(Binding& binding, const Node& cell_node, float usual_cell) {
  const float cell = binding.single(cell_node, usual_cell, Bounds::from(1e-3, max_metres));
  const Point size = binding.model.size;
  // The allowance keeps 0.3 / 0.1 from needing a fourth cell.
  const auto cells = [&](float metres) {
    return std::max(1.0, std::ceil(static_cast<double>(metres) / cell * (1 - 1e-6)));
  };
  if (std::max(cells(size.x), cells(size.y)) <= GridShape::max_side) {
    return {static_cast<std::int32_t>(cells(size.x)), static_cast<std::int32_t>(cells(size.y)),
            cell};
  }
  binding.diagnostics.error(
      cell_node.usable() ? cell_node.span : binding.root["world"]["size"].span,
      fmt::format("{} by {} cells is over the limit of {} a side", cells(size.x), cells(size.y),
                  GridShape::max_side),
      "use a larger 'cell' or a smaller world");
  return {1, 1, cell};
}

std::optional<nav::Area> area_of(Binding& binding, const Node& node) {
  const Node& shape = node[node.text];
  if (!node.usable() || !shape.usable()) return std::nullopt;
  if (node.text == "file") return area_in_file(binding, node);
  const Bounds metres = Bounds::from(0, max_metres);
  if (node.text == "circle") {
    if (!node["radius"].present())
      binding.diagnostics.error(shape.key_span, "a circle needs a 'radius'");
    return nav::Circle{binding.pair(shape).value_or(Point{}),
                       binding.single(node["radius"], 0, metres)};
  }
  std::vector<Point> points;
  for (const Node& point : shape) points.push_back(binding.pair(point).value_or(Point{}));
  if (node.text == "line" && points.size() >= 2) {
    return nav::Line{std::move(points), binding.single(node["width"], 0, metres)};
  }
  if (node.text == "box" && points.size() == 2) {
    return nav::Box{{std::min(points[0].x, points[1].x), std::min(points[0].y, points[1].y)},
                    {std::max(points[0].x, points[1].x), std::max(points[0].y, points[1].y)}};
  }
  binding.diagnostics.error(
      shape.key_span,
      node.text == "box" ? "a box needs two corners" : "a line needs two points or more",
      "write [[0, 0], [10, 5]]");
  return std::nullopt;
}

void warn_if_outside(Binding& binding, const nav::Area& area, Span site) {
  const std::optional<nav::Box> box = nav::bounds_of(area);
  const Point size = binding.model.size;
  if (!box || !binding.size_known || binding.diagnostics.has_errors()) return;
  if (box->high.x >= 0 && box->high.y >= 0 && box->low.x <= size.x && box->low.y <= size.y) return;
  binding.diagnostics.warning(site, "all of this is outside the world",
                              fmt::format("it spans [0, 0] to [{}, {}]", size.x, size.y));
}

std::vector<nav::Area> areas_of(Binding& binding, const Node& list) {
  std::vector<nav::Area> areas;
  for (const Node& node : list) {
    auto area = area_of(binding, node);
    if (!area) continue;
    warn_if_outside(binding, *area, node.span);
    areas.push_back(std::move(*area));
  }
  return areas;
}

std::pair<GridShape, nav::TerrainRecipe> bind_ground(Binding& binding) {
  const Node& world = binding.root["world"];
  const GridShape grid = grid_over(binding, world["cell"], bind_size(binding, world));

  const Node& terrain = world["terrain"];
  nav::TerrainRecipe recipe;
  recipe.heights = heights_of(binding, terrain["file"], grid);
  recipe.seed =
      static_cast<std::uint64_t>(binding.number(terrain["seed"], 1, Bounds::count(0, 0x1p53 - 1)));
  recipe.hills = binding.single(terrain["hills"], 0, Bounds::from(0, max_metres));
  recipe.scale = binding.single(terrain["scale"], 100, Bounds::from(1e-3, max_metres));
  recipe.water = binding.single(terrain["water"], 0, Bounds::from(0, 1));
  recipe.max_climb = binding.single(world["max_climb"], grid.cell, Bounds::from(0));
  recipe.waters = areas_of(binding, world["water"]);
  recipe.obstacles = areas_of(binding, world["obstacles"]);
  recipe.bridges = areas_of(binding, world["bridges"]);
  return {grid, std::move(recipe)};
}

}  // namespace fuzzysim::model
