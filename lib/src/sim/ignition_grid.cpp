#include "sim/ignition_grid.hpp"

#include <limits>

#include "core/text.hpp"
#include "raster/esri_writer.hpp"

namespace fuzzysim::sim {

IgnitionGrid::IgnitionGrid(const model::Model& model)
    : model_(model),
      shape_(model.fire ? model.fire->grid : model.terrain.shape()),
      rows_(shape_.rows) {}

void IgnitionGrid::observe(const Simulation& simulation) {
  for (const fire::Change& change : simulation.cell_changes()) {
    std::vector<Tick>& row = rows_[change.cell.row];
    row.resize(shape_.cols, never);
    if (row[change.cell.col] == never) row[change.cell.col] = simulation.state().tick;
  }
}

void IgnitionGrid::write(os::Sink& sink) const {
  raster::Extent extent = model_.georeference.extent;
  if (static_cast<float>(extent.cell_width) != shape_.cell) {
    std::string digits;
    append_number(digits, shape_.cell);
    extent.cell_width = parse_number(digits).value_or(shape_.cell);
  }
  raster::write_esri(sink, shape_, extent, [&](Cell cell) {
    const std::vector<Tick>& row = rows_[cell.row];
    const bool burnt = !row.empty() && row[cell.col] != never;
    return burnt ? model_.run.step.seconds(row[cell.col])
                 : std::numeric_limits<double>::quiet_NaN();
  });
}

}  // namespace fuzzysim::sim
