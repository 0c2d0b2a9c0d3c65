#include "spec/shapes.hpp"

namespace fuzzysim::spec {

const Shape* fire_shape(Shapes& s) { return s.values({"cell", "health", "damage", "burnout"}); }

}  // namespace fuzzysim::spec
