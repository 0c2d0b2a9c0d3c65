#include "spec/shapes.hpp"

namespace fuzzysim::spec {

const Shape* param_shape(Shapes& s) {
  return s.record({{"default", s.value, required}, {"range", s.value}, {"about", s.text}},
                  "default");
}

const Shape* areas_shape(Shapes& s) {
  return s.list(s.record({{"circle", s.value, verb, {"radius"}},
                          {"box", s.list(s.value), verb},
                          {"line", s.list(s.value), verb, {"width"}},
                          {"radius", s.value, option},
                          {"width", s.value, option}}));
}

Keys ground_keys(Shapes& s) {
  const Shape* areas = areas_shape(s);
  return {{"size", s.value},
          {"cell", s.value},
          {"day", s.values({"length", "morning", "afternoon", "evening", "night"})},
          {"terrain", s.values({"seed", "hills", "scale", "water"})},
          {"max_climb", s.value},
          {"obstacles", areas},
          {"water", areas},
          {"bridges", areas}};
}

}  // namespace fuzzysim::spec
