#include "fuzzy/engine.hpp"

#include <fmt/format.h>

#include <cassert>
#include <utility>

#include "core/error.hpp"
#include "fuzzy/compile.hpp"
#include "fuzzy/mean.hpp"
#include "fuzzy/runs.hpp"
#include "fuzzy/steps.hpp"
#include "fuzzy/validate.hpp"

namespace fuzzysim::fuzzy {

Engine::Engine(System system) : system_(std::move(system)) {
  try {
    validate(system_);
    program_ = std::make_shared<const Program>(compile(system_));
  } catch (const InputError& error) {
    throw InputError(fmt::format("fuzzy system '{}': {}", system_.name, error.what()));
  }
}

void Engine::evaluate(std::span<const float* const> inputs, std::span<float* const> outputs,
                      std::size_t n, Scratch& scratch) const {
  const Program& program = *program_;
  assert(inputs.size() == program.input_count && outputs.size() == program.means.size());
  if (scratch.columns_.size() < program.column_count) scratch.columns_.resize(program.column_count);
  Column* columns = scratch.columns_.data();

  Runs runs;
  Column values;
  for (std::size_t first = 0; first < n; first += runs.rows()) {
    gather_runs(inputs, first, n, runs, columns);
    run_steps(program, columns, runs.count);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      take_mean(program.means[i], columns, program.input_count, runs.count, values);
      spread_runs(runs, values, outputs[i] + first);
    }
  }
}

}  // namespace fuzzysim::fuzzy
