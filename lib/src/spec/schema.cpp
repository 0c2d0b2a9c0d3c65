#include "spec/schema.hpp"

#include <deque>
#include <utility>

#include "fuzzy/words.hpp"

namespace fuzzysim::spec {
namespace {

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
        {"rules", list(add({Shape::Form::rule}))}, {"and", choice<fuzzy::Conjunction>()},
        {"or", choice<fuzzy::Disjunction>()},      {"implication", choice<fuzzy::Conjunction>()},
        {"habits", choice<fuzzy::Habits>()},       {"activation", value_}};
    return record(Keys{{"about", text_},
                       {"inputs", named(record(variable))},
                       {"outputs", named(record(variable + output))},
                       {"blocks", list(record(Keys{{"name", text_}} + described + rules))}} +
                  rules);
  }

  const Shape* or_map(Shape shape, const Shape* as_map) {
    shape.as_map = as_map;
    return add(std::move(shape));
  }

  Keys behaviour_keys() {
    const Keys moving = {{"speed", value_}, {"face", value_}, {"grounded", value_}};
    const Keys arriving = Keys{{"within", value_}} + moving;
    const auto with = [&](std::string_view main, const Shape* shape, const Keys& options) {
      return record(Keys{{main, shape, required}} + options, main);
    };
    const Keys touring = Keys{{"pause", value_}} + arriving;
    const Keys shooting = {{"rate", value_},
                           {"accuracy", value_},
                           {"spread", value_},
                           {"range", value_},
                           {"ammo", name_},
                           {"harms", name_},
                           {"projectile", values({"radius", "speed", "damage"})}};
    return {{"idle", values({"facing"})},
            {"patrol", with("points", list(value_),
                            Keys{{"order", word({"loop", "bounce", "once"})}} + touring)},
            {"move", with("direction", value_, moving)},
            {"move_to", with("target", value_, arriving)},
            {"chase", with("target", value_, arriving)},
            {"flee", with("from", value_, moving)},
            {"wander", with("radius", value_, Keys{{"around", value_}} + touring)},
            {"shoot", with("at", value_, shooting)}};
  }

  const Shape* machine() {
    const Shape* transition = record({{"from", list(name_)},
                                      {"to", name_, required},
                                      {"when", value_, required},
                                      {"two_way", value_}});
    const Shape* factor = record({{"range", value_, required}, {"inactive", value_}}, "range");
    const Keys state = {{"do", steps_}, {"final", value_}, {"factors", named(factor)}};
    return record({{"kind", word({"crisp", "fuzzy"})},
                   {"inflow", word({"max", "sum"})},
                   {"inputs", or_map(*list(name_), named(record({{"terms", named(value_)}})))},
                   {"initial", or_map(*name_, named(value_))},
                   {"states", named(record(state + behaviour_keys())), required},
                   {"transitions", list(transition)}});
  }

  Keys step_keys() {
    const Shape* amounts = named(value_);
    return {{"set", amounts, verb},
            {"wait", value_, verb},
            {"wait_until", value_, verb, {"timeout"}},
            {"walk_to", value_, verb},
            {"claim", value_, verb},
            {"release", add({Shape::Form::nothing}), verb},
            {"take", amounts, verb, {"from"}},
            {"give", amounts, verb, {"to"}},
            {"produce", amounts, verb},
            {"consume", amounts, verb},
            {"ignite", value_, verb, {"radius"}},
            {"douse", value_, verb, {"radius"}},
            {"spawn", spawn_, verb},
            {"die", name_, verb},
            {"log", name_, verb, {"value"}},
            {"start", name_, verb},
            {"stop", name_, verb},
            {"restart", name_, verb},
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
        {"timers", named(record({{"countdown", value_}, {"running", value_}}, "countdown"))},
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
                {"height", value_},
                {"altitude", record({{"start", value_}}, "start")},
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
            {"heading", record({{"start", value_}, {"turn_rate", value_}}, "start")},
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
  const Shape* text_ = add({Shape::Form::text});
  const Shape* name_ = add({Shape::Form::name});
  const Shape* value_ = add({Shape::Form::expression});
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
