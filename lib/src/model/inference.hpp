#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "expr/evaluation.hpp"
#include "model/model.hpp"

namespace fuzzysim::model {

/// One thread's means of evaluating a model's fuzzy systems, which need no run.
class Inference final : private expr::Host {
 public:
  explicit Inference(const Model& model) : model_(model) {}

  /// For at most expr::block_size rows.
  void evaluate(std::size_t system, expr::Arguments inputs, expr::Results outputs,
                std::size_t rows);

 private:
  void call(std::uint32_t request, expr::Arguments arguments, expr::Results results,
            std::size_t lanes) override;

  const Model& model_;
  expr::Stack stack_;
  fuzzy::Scratch scratch_;
  std::vector<const float*> columns_;
};

}  // namespace fuzzysim::model
