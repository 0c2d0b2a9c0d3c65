#include "model/maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "spec/data_files.hpp"

namespace fuzzysim::model {
namespace {

std::string corners(double west, double south, double width, double height) {
  return fmt::format("[{:.10g}, {:.10g}] to [{:.10g}, {:.10g}]", west, south, west + width,
                     south + height);
}

raster::Extent placed_by_georeference(const Model& model, const raster::Raster& grid,
                                      const Node& file) {
  const raster::Extent& world = model.georeference.extent;
  raster::Extent own = *grid.extent;
  const double width = own.cell_width * grid.cols;
  const double height = own.cell_height * grid.rows;
  const double west = own.west - world.west;
  const double south = own.south - world.south;
  const double slack = std::min(own.cell_width, own.cell_height) / 2;
  if (std::max({west, south, model.size.x - west - width, model.size.y - south - height}) >=
      slack) {
    throw Mistake{file.span,
                  fmt::format("this grid spans {}, but the world {}",
                              corners(own.west, own.south, width, height),
                              corners(world.west, world.south, model.size.x, model.size.y)),
                  "every grid must cover the world: crop the first, or give a smaller 'size'"};
  }
  return {west, south, own.cell_width, own.cell_height};
}

raster::Extent stretched_over(Point size, const raster::Raster& grid, const Node& file) {
  const raster::Extent extent{0, 0, double{size.x} / grid.cols, double{size.y} / grid.rows};
  if (std::fabs(size.y / extent.cell_width - grid.rows) < 1 ||
      std::fabs(size.x / extent.cell_height - grid.cols) < 1)
    return extent;
  throw Mistake{
      file.span,
      fmt::format("this is {} by {} cells, which is not the shape of a world of {} by {} metres",
                  grid.cols, grid.rows, size.x, size.y),
      "crop it, or change the world's 'size'"};
}

}  // namespace

std::shared_ptr<const raster::Raster> leading_grid(Binding& binding) {
  std::vector<const Node*> names;
  const Node& world = binding.root["world"];
  for (const Node* part :
       {&world["terrain"], &binding.root["fire"]["fuel"], &world, &binding.root["fire"]})
    spec::find_file_names(*part, names);
  std::shared_ptr<const raster::Raster> first;
  for (const Node* name : names) {
    auto grid = binding.data.grid(*name);
    if (!first) first = grid;
    if (!grid || !grid->extent) continue;
    const raster::Extent& extent = *grid->extent;
    if (extent.cell_width < 0.01 && std::fabs(extent.west) <= 360 &&
        std::fabs(extent.south) <= 90) {
      binding.diagnostics.error(
          name->span,
          fmt::format("cells of {} look like degrees, not metres", number_text(extent.cell_width)),
          "project the grid, as with gdalwarp -t_srs");
      return nullptr;
    }
    binding.model.georeference = {extent, binding.data.find(*name)->projection};
    return grid;
  }
  return first;
}

std::optional<raster::Overlay> overlay_of(Binding& binding, const Node& file) {
  raster::Overlay overlay{binding.data.grid(file)};
  if (!overlay.raster || !binding.size_known) return std::nullopt;
  const bool fits = binding.attempt([&] {
    overlay.extent = overlay.raster->extent
                         ? placed_by_georeference(binding.model, *overlay.raster, file)
                         : stretched_over(binding.model.size, *overlay.raster, file);
  });
  return fits ? std::optional(overlay) : std::nullopt;
}

ValueSet::ValueSet(Binding& binding, const Node& list) {
  for (const Node& entry : list) {
    if (entry.form == Node::Form::list) {
      if (const auto range = binding.range(entry)) ranges_.push_back(*range);
    } else {
      const float value = binding.single(entry, 0);
      ranges_.push_back({value, value});
    }
  }
}

bool ValueSet::contains(float value) const {
  return std::any_of(ranges_.begin(), ranges_.end(),
                     [&](Point range) { return range.x <= value && value <= range.y; });
}

bool ValueSet::covers(const ValueSet& other) const {
  return std::all_of(other.ranges_.begin(), other.ranges_.end(), [&](Point inner) {
    return std::any_of(ranges_.begin(), ranges_.end(),
                       [&](Point range) { return range.x <= inner.x && inner.y <= range.y; });
  });
}

std::optional<nav::Area> area_in_file(Binding& binding, const Node& area) {
  const ValueSet values(binding, area["values"]);
  const auto overlay = overlay_of(binding, area["file"]);
  if (!overlay) return std::nullopt;
  const std::vector<float>& cells = overlay->raster->values;
  if (area["values"].usable() &&
      std::none_of(cells.begin(), cells.end(), [&](float cell) { return values.contains(cell); })) {
    binding.diagnostics.warning(area["values"].span, "no cell of the grid has any of these values",
                                "a range has brackets of its own: [[10, 20]]");
  }
  return nav::Stencil([overlay = *overlay, values, listed = area["values"].present()](
                          const GridShape& shape, FunctionRef<void(Cell)> visit) {
    const std::optional<float> white = overlay.raster->white;
    const auto chosen = [&](float value) {
      if (listed) return values.contains(value);
      return white ? value < *white / 2 : std::fabs(value) > 0;
    };
    overlay.for_each_cell(shape, chosen, visit);
  });
}

}  // namespace fuzzysim::model
