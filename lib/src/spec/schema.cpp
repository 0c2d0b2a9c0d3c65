#include "spec/schema.hpp"

#include <deque>
#include <utility>

#include "fuzzy/words.hpp"

namespace fuzzysim::spec {
namespace {

using Form = Shape::Form;
using Keys = std::vector<Key>;
constexpr Key::Role required = Key::Role::required;
constexpr Key::Role verb = Key::Role::verb;
constexpr Key::Role option = Key::Role::option;

Keys operator+(Keys keys, const Keys& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

class Schema {
 public:
  Schema() {
    step_->keys = step_keys();
    root_ = record({
        {"fuzzysim", text_},
        {"include", list(text_)},
        {"params",
         named(record({{"default", value_, required}, {"range", value_}, {"about", text_}},
                      "default"))},
        {"fuzzy", named(fuzzy_system())},
        {"machines", named(machine())},
        {"agents", named(record(thing_keys() + agent_keys()))},
        {"objects", named(record(thing_keys() + Keys{{"solid", value_}}))},
        {"world", record(holder_keys() + world_keys())},
        {"fire", values({"cell", "health", "damage", "burnout"})},
        {"spawn", list(spawn_)},
        {"events",
         list(record(step_keys() + Keys{{"at", value_, required}, {"do", steps_, verb}}))},
        {"metrics", named(value_)},
        {"expect",
         list(record(
             {{"always", value_, verb}, {"eventually", value_, verb}, {"finally", value_, verb}}))},
        {"run", values({"step", "duration", "seed", "every"})},
    });
  }

  const Shape& root() const { return *root_; }

 private:
  Shape* add(Shape shape) { return &shapes_.emplace_back(std::move(shape)); }
  const Shape* list(const Shape* item) { return add({Form::list, item}); }
  const Shape* named(const Shape* item) { return add({Form::named, item}); }
  const Shape* word(std::vector<std::string> words) {
    return add({Form::word, nullptr, {}, {}, std::move(words)});
  }
  Shape* record(Keys keys, std::string_view shorthand = {}) {
    return add({Form::record, nullptr, std::move(keys), shorthand});
  }
  const Shape* values(const std::vector<std::string_view>& names) {
    Keys keys;
    for (const std::string_view name : names) keys.push_back({name, value_});
    return record(std::move(keys));
  }

  template <class Enum>
  const Shape* choice() {
    constexpr auto words = fuzzy::words_of(Enum{});
    return word({words.begin(), words.end()});
  }

  const Shape* fuzzy_system() {
    const Keys described = {{"about", text_}, {"enabled", value_}};
    const Keys variable =
        Keys{{"range", value_, required}, {"terms", named(value_)}, {"clamp", value_}} + described;
    const Keys output = {{"defuzzify", choice<fuzzy::Defuzzifier>()},
                         {"aggregate", choice<fuzzy::Disjunction>()},
                         {"merge", choice<fuzzy::Merge>()},
                         {"weighting", choice<fuzzy::Weighting>()},
                         {"samples", value_},
                         {"sample_at", choice<fuzzy::SampleAt>()},
                         {"default", value_},
                         {"hold", value_}};
    const Keys rules = {
        {"rules", list(add({Form::rule}))},   {"and", choice<fuzzy::Conjunction>()},
        {"or", choice<fuzzy::Disjunction>()}, {"implication", choice<fuzzy::Conjunction>()},
        {"habits", choice<fuzzy::Habits>()},  {"activation", value_}};
    return record(Keys{{"about", text_},
                       {"inputs", named(record(variable))},
                       {"outputs", named(record(variable + output))},
                       {"blocks", list(record(Keys{{"name", text_}} + described + rules))}} +
                  rules);
  }

  const Shape* machine() {
    const Shape* transition =
        record({{"from", list(name_)}, {"to", name_, required}, {"when", value_, required}});
    return record({{"kind", word({"crisp"})},
                   {"initial", name_},
                   {"states", named(record({{"do", steps_}, {"final", value_}})), required},
                   {"transitions", list(transition)}});
  }

  Keys step_keys() {
    const Shape* amounts = named(value_);
    return {{"set", amounts, verb},
            {"wait", value_, verb},
            {"wait_until", value_, verb, {"timeout"}},
            {"walk_to", value_, verb},
            {"claim", value_, verb},
            {"release", add({Form::nothing}), verb},
            {"take", amounts, verb, {"from"}},
            {"give", amounts, verb, {"to"}},
            {"produce", amounts, verb},
            {"consume", amounts, verb},
            {"ignite", value_, verb, {"radius"}},
            {"douse", value_, verb, {"radius"}},
            {"spawn", spawn_, verb},
            {"die", name_, verb},
            {"log", name_, verb, {"value"}},
            {"if", value_, verb, {"then", "else"}},
            {"timeout", value_, option},
            {"from", value_, option},
            {"to", value_, option},
            {"radius", value_, option},
            {"value", value_, option},
            {"then", steps_, option},
            {"else", steps_, option}};
  }

  /// What the world and every kind can have.
  Keys holder_keys() {
    const Keys variable = {{"start", value_},       {"range", value_},
                           {"rate", value_},        {"type", word({"number", "truth", "place"})},
                           {"one_of", list(name_)}, {"refers_to", list(name_)},
                           {"terms", named(value_)}};
    const Keys stock = {{"start", value_}, {"capacity", value_}, {"regrow", value_}};
    const Keys trigger = {
        {"when", value_, verb}, {"while", value_, verb}, {"do", steps_, required}};
    return {
        {"vars", named(record(variable, "start"))},
        {"stocks", named(record(stock, "start"))},
        {"let", named(record({{"value", value_, required}, {"terms", named(value_)}}, "value"))},
        {"triggers", named(record(trigger))}};
  }

  Keys thing_keys() {
    const Shape* flammable = record({{"ignites_at", value_},
                                     {"heating", value_},
                                     {"cooling", value_},
                                     {"damage", named(value_)},
                                     {"ignites_ground", value_}});
    return Keys{{"extends", name_},
                {"radius", value_},
                {"slots", value_},
                {"flammable", flammable},
                {"dies_when", named(value_)}} +
           holder_keys();
  }

  Keys agent_keys() {
    const Shape* action = record({{"satisfies", list(name_), required},
                                  {"when", value_},
                                  {"cost", value_},
                                  {"do", steps_},
                                  {"machine", name_}});
    return {{"speed", value_},
            {"goals", named(values({"when", "priority", "commitment", "cooldown"}))},
            {"actions", named(action)},
            {"machine", name_}};
  }

  Keys world_keys() {
    const Shape* areas = list(record({{"circle", value_, verb, {"radius"}},
                                      {"box", list(value_), verb},
                                      {"line", list(value_), verb, {"width"}},
                                      {"radius", value_, option},
                                      {"width", value_, option}}));
    return {{"size", value_},
            {"cell", value_},
            {"day", values({"length", "morning", "afternoon", "evening", "night"})},
            {"terrain", values({"seed", "hills", "scale", "water"})},
            {"max_climb", value_},
            {"obstacles", areas},
            {"water", areas},
            {"bridges", areas}};
  }

  std::deque<Shape> shapes_;
  const Shape* text_ = add({Form::text});
  const Shape* name_ = add({Form::name});
  const Shape* value_ = add({Form::expression});
  Shape* step_ = record({});
  const Shape* steps_ = list(step_);
  const Shape* spawn_ = record({{"kind", name_, required},
                                {"count", value_},
                                {"at", value_},
                                {"within", value_},
                                {"layout", word({"random", "even"})},
                                {"with", named(value_)}},
                               "kind");
  const Shape* root_ = nullptr;
};

}  // namespace

const Shape& spec_shape() {
  static const Schema schema;
  return schema.root();
}

}  // namespace fuzzysim::spec
