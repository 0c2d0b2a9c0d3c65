#include "model/inference.hpp"

#include "fuzzy/membership.hpp"

namespace fuzzysim::model {

void Inference::evaluate(std::size_t system, expr::Arguments inputs, expr::Results outputs,
                         std::size_t rows) {
  const auto& [engine, givens] = model_.systems[system];
  const expr::Evaluation truths(givens, rows, *this, stack_, inputs);
  columns_.assign(inputs.begin(), inputs.end());
  for (std::size_t i = 0; i < givens.outputs.size(); ++i) columns_.push_back(truths.output(i));
  engine.evaluate(columns_, outputs, rows, scratch_);
}

// Outside a run, a membership is all that an expression can ask for.
void Inference::call(std::uint32_t request, expr::Arguments arguments, expr::Results results,
                     std::size_t lanes) {
  fuzzy::membership(model_.terms[model_.requests[request].index], arguments[0], results[0], lanes);
}

}  // namespace fuzzysim::model
