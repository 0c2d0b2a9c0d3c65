#include "sim/host.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include "fuzzy/membership.hpp"
#include "model/readings.hpp"
#include "sim/claims.hpp"
#include "sim/places.hpp"
#include "sim/search.hpp"
#include "sim/sight.hpp"
#include "sim/witness.hpp"

namespace fuzzysim::sim {
namespace {

using model::Ask;
using model::Reading;

/// Writes the x or the y of each lane's cell.
void centre_cells(const Lanes& lanes, FieldId axis, float* out) {
  const GridShape grid = *lanes.grid;
  const auto cols = static_cast<std::uint32_t>(grid.cols);
  for (std::size_t lane = 0; lane < lanes.count;) {
    const std::uint32_t first = lanes.cell(lane);
    const Cell cell{static_cast<std::int32_t>(first % cols),
                    static_cast<std::int32_t>(first / cols)};
    const auto left = static_cast<std::int32_t>(lanes.count - lane);
    const std::int32_t in_row = lanes.cells != nullptr ? 1 : std::min(left, grid.cols - cell.col);
    if (axis == FieldId::y) {
      std::fill_n(out + lane, in_row, grid.centre(cell).y);
    } else {
      for (std::int32_t i = 0; i < in_row; ++i) out[lane + i] = grid.centre({cell.col + i, 0}).x;
    }
    lane += in_row;
  }
}

}  // namespace

void Host::call(std::uint32_t number, expr::Arguments in, expr::Results out, std::size_t count) {
  const model::Request& request = run_.model.requests[number];
  const fire::Grid& fire = run_.state.fire;
  switch (request.ask) {
    case Ask::own: return own(static_cast<FieldId>(request.index), out[0]);
    case Ask::field: return field_of(static_cast<FieldId>(request.index), in[0], out[0]);
    case Ask::clock:
    case Ask::gone:
    case Ask::total: std::fill_n(out[0], count, static_cast<float>(*precise(number, in))); return;
    case Ask::height:
      for (std::size_t i = 0; i < count; ++i)
        out[0][i] = run_.model.terrain.height({in[0][i], in[1][i]});
      return;
    case Ask::uniform:
    case Ask::normal:
    case Ask::exponential:
    case Ask::chance: return draw(number, in, out[0]);
    case Ask::random_point:
    case Ask::away_from: return find_points(number, in, out);
    case Ask::nearest: return find_nearest(run_, worker_, {request, lanes_, in}, out[0]);
    case Ask::pick: return pick(run_, worker_, {request, lanes_, in}, out);
    case Ask::layer: return read_layer(request.index, in[0], in[1], out[0]);
    case Ask::layer_here: return read_layer_here(request.index, out[0]);
    case Ask::region: return read_region(request.index, in, out[0]);
    case Ask::region_point: return find_in_region(number, in, out);
    case Ask::link: return read_links(run_.state.links[request.index], in, out[0]);
    case Ask::line: return read_line(static_cast<model::InLine>(request.index), out[0]);
    case Ask::around: {
      const PerLane<double> reduced = reduce_around(run_, worker_, {request, lanes_, in});
      for (std::size_t i = 0; i < count; ++i) out[0][i] = static_cast<float>(reduced[i]);
      return;
    }
    case Ask::sight: return look(in, out[0]);
    case Ask::open:
      for (std::size_t i = 0; i < count; ++i)
        out[0][i] = in[0][i] > 0 && is_all_open(run_, {in[1][i], in[2][i]}, in[3][i]) ? 1 : 0;
      return;
    case Ask::angle:
      for (std::size_t i = 0; i < count; ++i) out[0][i] = degrees_of({in[0][i], in[1][i]});
      return;
    case Ask::fire_at: return fire.burning_at(in[0], in[1], out[0], count);
    case Ask::fire_nearest:
      return fire.nearest_burning(in[0], in[1], in[2], out[0], out[1], model::nowhere, count);
    case Ask::membership:
      return fuzzy::membership(run_.model.terms[request.index], in[0], out[0], count);
    case Ask::flow:
      return run_.model.flows[request.index].step(in, out, count, worker_.flow_scratch);
    case Ask::held_inference:
      return infer_and_remember(run_.model.memories[request.index], in, out);
    case Ask::inference:
      return worker_.inference.evaluate(request.index, in, out, lanes_.count, {});
    case Ask::watched_inference: return infer(request.index, in, out, {});
    case Ask::given: return read_given(request.index, out[0]);
  }
}

void Host::read_given(std::uint32_t given, float* out) const {
  for (std::size_t i = 0; i < lanes_.count; ++i)
    out[i] = static_cast<float>((*run_.givens)(given, lanes_.address(i)));
}

void Host::infer(std::uint32_t system, expr::Arguments in, expr::Results out,
                 expr::Arguments previous) {
  worker_.inference.evaluate(system, in.subspan(1), out, lanes_.count, previous);
  for (Witness* witness : run_.witnesses)
    witness->inferred(system, lanes_, in[0], in.subspan(1), out);
}

std::optional<double> Host::precise(std::uint32_t number, expr::Arguments in) {
  const model::Request& request = run_.model.requests[number];
  if (request.ask == Ask::clock) return reading(static_cast<Reading>(request.index));
  if (request.ask == Ask::gone) return static_cast<double>(run_.state.gone[request.index]);
  if (request.ask == Ask::given) return (*run_.givens)(request.index, lanes_.address(0));
  if (request.ask == Ask::total) {
    const bool asked =
        std::any_of(in[0], in[0] + lanes_.count, [](float lane) { return lane > 0; });
    return asked ? reduce_all(run_, worker_, request.index) : 0;
  }
  if (request.ask != Ask::around) return std::nullopt;
  return reduce_around(run_, worker_, {request, lanes_, in})[0];
}

void Host::blame(const expr::NotFinite& error) const {
  std::string who = run_.describe(lanes_.address(error.lane));
  if (const GridShape* grid = lanes_.grid) {
    const Point centre = grid->centre(grid->cell_of(lanes_.cell(error.lane)));
    who = fmt::format("the cell at [{}, {}]", centre.x, centre.y);
  }
  run_.stop(error.site, "this is not a finite number for " + who,
            std::string(model::not_finite_hint));
}

void Host::own(FieldId field, float* out) const {
  if (field <= FieldId::y && lanes_.grid != nullptr) return centre_cells(lanes_, field, out);
  const float* column =
      lanes_.are_candidates ? run_.seen(lanes_.kind, field) : run_.state[lanes_.kind][field].data();
  if (!lanes_.rows) {
    std::copy_n(column + lanes_.first, lanes_.count, out);
    return;
  }
  for (std::size_t i = 0; i < lanes_.count; ++i) out[i] = column[lanes_.rows[i]];
}

void Host::field_of(FieldId field, const float* handles, float* out) const {
  for (std::size_t i = 0; i < lanes_.count; ++i) {
    if (i > 0 && handles[i] == handles[i - 1]) {
      out[i] = out[i - 1];
      continue;
    }
    const Address at =
        handles[i] > 0 ? run_.state.find(model::decode<Handle>(handles[i])) : Address{};
    const float* column = at.alive() ? run_.seen(at.kind, field) : nullptr;
    out[i] = column ? column[at.row] : undefined;
  }
}

double Host::reading(Reading which) const {
  const State& state = run_.state;
  if (which == Reading::cells_burning) return static_cast<double>(state.fire.burning());
  if (which == Reading::cells_burnt) return static_cast<double>(state.fire.burnt());
  return model::read_clock(run_.model, state.tick, which);
}

void Host::look(expr::Arguments in, float* out) const {
  for (std::size_t i = 0; i < lanes_.count; ++i) {
    const auto end = [&](std::size_t first) {
      return Target{{in[first][i], in[first + 1][i]}, model::decode<Handle>(in[first + 2][i])};
    };
    if (std::any_of(in.begin(), in.end(),
                    [&](const float* column) { return std::isnan(column[i]); })) {
      out[i] = undefined;
    } else {
      out[i] = in[0][i] > 0 && is_visible(run_, end(1), end(4)) ? 1 : 0;
    }
  }
}

void Host::read_region(std::uint32_t region, expr::Arguments in, float* out) const {
  const GridShape& grid = run_.model.terrain.shape();
  for (std::size_t i = 0; i < lanes_.count; ++i) {
    const Cell cell = grid.cell_at(off_the_edge({in[0][i], in[1][i]}, run_.model.size));
    out[i] = grid.contains(cell) && run_.model.regions[region].inside[grid.index(cell)] ? 1 : 0;
  }
}

void Host::read_layer_here(std::uint32_t layer, float* out) const {
  const GridShape& grid = run_.model.layers[layer].grid;
  const float* values = run_.state.layers[layer].data();
  if (lanes_.grid == nullptr || *lanes_.grid != grid) {
    std::array<PerLane<float>, 2> here;
    own(FieldId::x, here[0].data());
    own(FieldId::y, here[1].data());
    read_layer(layer, here[0].data(), here[1].data(), out);
  } else if (lanes_.cells == nullptr) {
    std::copy_n(values + lanes_.first, lanes_.count, out);
  } else {
    for (std::size_t i = 0; i < lanes_.count; ++i) out[i] = values[lanes_.cells[i]];
  }
}

void Host::read_layer(std::uint32_t layer, const float* xs, const float* ys, float* out) const {
  const GridShape grid = run_.model.layers[layer].grid;
  const float* values = run_.state.layers[layer].data();
  const std::size_t count = lanes_.count;
  // Three plain loops, of which the compiler vectorises the first and the last.
  PerLane<std::int32_t> cells;
  for (std::size_t i = 0; i < count; ++i) {
    const Cell cell = grid.nearest_cell({xs[i], ys[i]});
    cells[i] = cell.row * grid.cols + cell.col;
  }
  for (std::size_t i = 0; i < count; ++i) out[i] = values[cells[i]];
  for (std::size_t i = 0; i < count; ++i) {
    const float if_on_map = std::isnan(ys[i]) ? undefined : out[i];
    out[i] = model::is_nowhere({xs[i], 0}) ? undefined : if_on_map;
  }
}

void Host::read_links(const Links& links, expr::Arguments in, float* out) const {
  for (std::size_t i = 0; i < lanes_.count; ++i) {
    if (std::isnan(in[0][i] + in[1][i])) {
      out[i] = undefined;
      continue;
    }
    out[i] =
        links.weight(model::decode<Handle>(in[0][i]), model::decode<Handle>(in[1][i])).value_or(0);
  }
}

void Host::read_line(model::InLine what, float* out) const {
  own(FieldId::claimed, out);
  for (std::size_t i = 0; i < lanes_.count; ++i)
    out[i] = in_line(run_, lanes_.address(i), model::decode<Handle>(out[i]), what);
}

void Host::infer_and_remember(const model::Memory& memory, expr::Arguments in, expr::Results out) {
  Population& population = run_.state[lanes_.kind];
  expr::Frame& previous = worker_.previous_outputs;
  if (previous.registers.size() < out.size()) previous.registers.resize(out.size());
  previous.arguments.clear();
  for (const auto [known, value] : memory.outputs) {
    float* column = previous.registers[previous.arguments.size()].lanes.data();
    for (std::size_t i = 0; i < lanes_.count; ++i) {
      column[i] =
          population[known][lanes_.row(i)] > 0 ? population[value][lanes_.row(i)] : undefined;
    }
    previous.arguments.push_back(column);
  }
  infer(memory.system, in, out, previous.arguments);
  for (std::size_t output = 0; output < out.size(); ++output) {
    const auto [known, value] = memory.outputs[output];
    for (std::size_t i = 0; i < lanes_.count; ++i) {
      if (!(in[0][i] > 0) || !std::isfinite(out[output][i])) continue;
      population[known][lanes_.row(i)] = 1;
      population[value][lanes_.row(i)] = out[output][i];
    }
  }
}

Outputs::Outputs(Run& run, Worker& worker, const expr::Program& program, const Lanes& lanes,
                 expr::Arguments inputs) {
  Host host(run, worker, lanes);
  try {
    evaluation_.emplace(program, lanes.count, host, worker.stack, inputs);
  } catch (const expr::NotFinite& error) {
    host.blame(error);
  }
}

void store(const model::Pass& pass, const Outputs& outputs, Population& population,
           const Lanes& lanes) {
  for (std::size_t i = 0; i < pass.stores.size(); ++i) {
    float* column = population[pass.stores[i]].data();
    if (lanes.rows == nullptr) {
      std::copy_n(outputs[i], lanes.count, column + lanes.first);
      continue;
    }
    for (std::size_t lane = 0; lane < lanes.count; ++lane)
      column[lanes.rows[lane]] = outputs[i][lane];
  }
}

void run_pass(Run& run, Worker& worker, const model::Pass& pass, Chunk chunk) {
  if (pass.empty()) return;
  store(pass, Outputs(run, worker, pass.program, chunk), run.state[chunk.kind], chunk);
}

}  // namespace fuzzysim::sim
