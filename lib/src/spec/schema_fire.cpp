#include "spec/shapes.hpp"

namespace fuzzysim::spec {

const Shape* fire_shape(Shapes& s) {
  const Shape* fuel_class = s.record({{"values", s.list(s.value)},
                                      {"areas", areas_shape(s)},
                                      {"health", s.value},
                                      {"burns", s.value}});
  return s.record(
      {{"cell", s.value},
       {"health", s.value},
       {"damage", s.value},
       {"burnout", s.value},
       {"height", s.value},
       {"neighbours", s.value},
       {"budget", s.value},
       {"fuel", s.record({{"file", s.file}, {"classes", s.named(fuel_class)}})},
       {"wind",
        s.record({{"speed", s.value, required}, {"from", s.value}, {"effect", s.value}}, "speed")},
       {"slope", s.value},
       {"variation", s.value},
       {"regrow", s.value},
       {"ignitions", s.record({{"file", s.file, required}, {"unit", s.value}}, "file")}});
}

}  // namespace fuzzysim::spec
