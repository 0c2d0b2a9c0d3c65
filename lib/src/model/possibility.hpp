#pragma once

#include "model/model.hpp"

namespace fuzzysim::model {

/// False only if, for an entity of this kind, the program's first output is proved never to be
/// above 0. It knows the ranges of variables, and the shapes of straight terms.
bool can_be_positive(const Model& model, KindId kind, const expr::Program& program,
                     std::size_t& budget);

}  // namespace fuzzysim::model
