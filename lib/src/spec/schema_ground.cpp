#include "spec/shapes.hpp"

namespace fuzzysim::spec {

const Shape* param_shape(Shapes& s) {
  return s.record({{"default", s.value}, {"file", s.file}, {"range", s.value}, {"about", s.text}},
                  "default");
}

const Shape* areas_shape(Shapes& s) {
  return s.list(s.record({{"circle", s.value, verb, {"radius"}},
                          {"box", s.list(s.value), verb},
                          {"line", s.list(s.value), verb, {"width"}},
                          {"file", s.file, verb, {"values"}},
                          {"values", s.list(s.value), option},
                          {"radius", s.value, option},
                          {"width", s.value, option}}));
}

Keys ground_keys(Shapes& s) {
  const Shape* areas = areas_shape(s);
  const Shape* layer = s.record({{"start", s.value},
                                 {"file", s.file},
                                 {"cell", s.value},
                                 {"range", s.value},
                                 {"rate", s.value},
                                 {"spread", s.value},
                                 {"every", s.value}},
                                "start");
  return {{"size", s.value},
          {"cell", s.value},
          {"day", s.values({"length", "morning", "afternoon", "evening", "night"})},
          {"terrain", s.record({{"file", s.file},
                                {"seed", s.value},
                                {"hills", s.value},
                                {"scale", s.value},
                                {"water", s.value}})},
          {"max_climb", s.value},
          {"obstacles", areas},
          {"water", areas},
          {"bridges", areas},
          {"regions", s.named(areas)},
          {"layers", s.named(layer)}};
}

}  // namespace fuzzysim::spec
