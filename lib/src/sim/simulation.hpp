#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "model/model.hpp"
#include "sim/event.hpp"
#include "sim/state.hpp"

namespace fuzzysim::sim {

/// None of these changes a result.
struct Options {
  unsigned threads = 1;  ///< With 0, one for each core.
  bool keep_events = false;
  bool keep_cell_changes = false;
};

/// One run of a model, which must outlive it. A fault of the spec that shows only now, such as a
/// division by 0, is a SpecError, after which the run cannot go on.
class Simulation {
 public:
  /// Stands at tick 0: all is spawned, and the events due then have happened.
  Simulation(const model::Model& model, Seed seed, Options options = {});
  ~Simulation();

  void step();

  const model::Model& model() const;
  const State& state() const;
  std::uint64_t hash() const;
  /// In the order of Model::metric_names.
  std::span<const double> metrics();
  /// A program's outputs for one entity, of the kind that it was compiled for.
  std::vector<float> evaluate(const expr::Program& program, Address who);
  /// What led to this tick from the last, in order of id.
  std::span<const Event> events() const;
  /// The same, in order of row and column.
  std::span<const fire::Change> cell_changes() const;

 private:
  class Ticker;
  std::unique_ptr<Ticker> ticker_;
};

}  // namespace fuzzysim::sim
