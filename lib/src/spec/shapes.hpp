// What the schema_*.cpp files build the schema with.
#pragma once

#include <deque>
#include <utility>

#include "spec/schema.hpp"

namespace fuzzysim::spec {

using Keys = std::vector<Key>;

inline constexpr Key::Role required = Key::Role::required;
inline constexpr Key::Role verb = Key::Role::verb;
inline constexpr Key::Role option = Key::Role::option;

inline Keys operator+(Keys keys, const Keys& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

/// Makes shapes, and owns them.
class Shapes {
  std::deque<Shape> shapes_;

 public:
  Shape* add(Shape shape) { return &shapes_.emplace_back(std::move(shape)); }
  const Shape* list(const Shape* item) { return add({Shape::Form::list, item}); }
  const Shape* named(const Shape* item) { return add({Shape::Form::named, item}); }
  const Shape* word(std::vector<std::string> words) {
    return add({Shape::Form::word, nullptr, {}, {}, std::move(words)});
  }
  Shape* record(Keys keys, std::string_view shorthand = {}) {
    return add({Shape::Form::record, nullptr, std::move(keys), shorthand});
  }
  const Shape* values(const std::vector<std::string_view>& names) {
    Keys keys;
    for (const std::string_view key : names) keys.push_back({key, value});
    return record(std::move(keys));
  }

  const Shape* or_map(Shape shape, const Shape* as_map) {
    shape.as_map = as_map;
    return add(std::move(shape));
  }

  const Shape* text = add({Shape::Form::text});
  const Shape* file = add({Shape::Form::file});
  const Shape* name = add({Shape::Form::name});
  const Shape* value = add({Shape::Form::expression});
};

const Shape* param_shape(Shapes& s);
const Shape* fuzzy_system_shape(Shapes& s);
/// The keys of `world` that no kind has.
Keys ground_keys(Shapes& s);
/// A list of circles, boxes, lines and files.
const Shape* areas_shape(Shapes& s);
const Shape* fire_shape(Shapes& s);
const Shape* spawn_shape(Shapes& s);
Keys step_keys(Shapes& s, const Shape* steps, const Shape* spawn);

}  // namespace fuzzysim::spec
