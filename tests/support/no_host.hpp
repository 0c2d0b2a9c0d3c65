#pragma once

#include <stdexcept>

#include "expr/evaluation.hpp"

namespace fuzzysim::test {

/// For programs that have only inputs.
class NoHost final : public expr::Host {
 public:
  void call(std::uint32_t, expr::Arguments, expr::Results, std::size_t) override {
    throw std::logic_error("the program asked its host");
  }
};

/// A program's outputs for one lane.
inline std::vector<float> outputs_for(const expr::Program& program,
                                      const std::vector<float>& inputs) {
  std::vector<const float*> columns;
  columns.reserve(inputs.size());
  for (const float& input : inputs) columns.push_back(&input);
  NoHost host;
  expr::Stack stack;
  const expr::Evaluation evaluation(program, 1, host, stack, columns);
  std::vector<float> outputs(program.outputs.size());
  for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] = evaluation.output(i)[0];
  return outputs;
}

}  // namespace fuzzysim::test
