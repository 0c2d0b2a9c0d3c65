// What expressions read of states and of time.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "model/compiler.hpp"
#include "model/terms.hpp"

namespace fuzzysim::model {

Id Compiler::seconds(Id ticks) {
  const Id micros = code_.constant(static_cast<double>(binding_.model.run.step.length));
  return code_.op(Op::divide, code_.op(Op::multiply, ticks, micros), code_.constant(1e6));
}

Id Compiler::nearest_ticks(Id seconds) {
  const Id step = code_.constant(binding_.model.run.step.seconds(1));
  const Id exact = code_.op(Op::divide, seconds, step);
  return code_.clamp(code_.op(Op::floor, code_.op(Op::add, exact, code_.constant(0.5))), 0,
                     max_whole);
}

Id Compiler::own_speed() {
  const KindId kind = *context_.subject;
  Naming outer = std::exchange(context_.naming, {binding_.kind(kind).name + ".speed"});
  const Id speed = number((*binding_.scope(kind).node)["speed"], 1.4, Bounds::from(0));
  context_.naming = std::move(outer);
  return speed;
}

Id Compiler::activity_of(std::size_t state) {
  const auto& fuzzy = binding_.scope(*context_.subject).states[state].fuzzy;
  return fuzzy ? own(fuzzy->activity)
               : code_.equals(own(FieldId::state_number), static_cast<double>(state));
}

Id Compiler::is_done(std::size_t state) {
  const StateScope& scope = binding_.scope(*context_.subject).states[state];
  if (scope.is_endless) return code_.constant(0);
  const Id active = code_.is_positive(activity_of(state));
  if (!scope.has_work) return active;
  return code_.both(active,
                    code_.is_positive(own(scope.fuzzy ? scope.fuzzy->done : FieldId::state_done)));
}

Id Compiler::factor_of(std::size_t state, const Node& factor) {
  const Point ends = binding_.pair(factor["range"]).value_or(Point{});
  const Id activity = activity_of(state);
  const Id rise = code_.op(Op::multiply, code_.constant(ends.y - ends.x), activity);
  const Id value = code_.op(Op::add, code_.constant(ends.x), rise);
  if (!factor["inactive"].present()) return value;
  return code_.select(code_.is_positive(activity), value,
                      code_.constant(binding_.number(factor["inactive"], 0)));
}

// A kind's machines may share a name for a state. At most one of them runs at a time.
std::vector<std::size_t> Compiler::states_named(const Syntax& name) const {
  std::vector<std::size_t> found;
  if (!context_.subject || name.form != Syntax::Form::name) return found;
  const std::vector<StateScope>& states = binding_.scope(*context_.subject).states;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i].node->key == name.text) found.push_back(i);
  }
  return found;
}

Value Compiler::state_reading(const Syntax& call, Arguments arguments, const Labels*) {
  require_run(call);
  const Syntax& name = arguments[0];
  const std::vector<std::size_t> states = states_named(name);
  if (states.empty()) {
    const KindScope& scope = binding_.scope(*context_.subject);
    if (name.form != Syntax::Form::name) throw Mistake{name.span, "expected the name of a state"};
    std::vector<std::string> known;
    known.reserve(scope.states.size());
    for (const StateScope& state : scope.states) known.push_back(state.node->key);
    throw Mistake{name.span, fmt::format("no state '{}' in {}", name.text, scope.noun),
                  binding_.suggest(name.text, known)};
  }
  const bool asks_done = lower(call.parts[0].text) == "done";
  Id result = code_.constant(0);
  for (const std::size_t state : states)
    result = code_.either(result, asks_done ? is_done(state) : activity_of(state));
  return truth_value(result);
}

Value Compiler::progress(std::string_view name) {
  const bool of_source = leaving_ && !context_.in_let;
  if (name == "done")
    return truth_value(of_source ? is_done(leaving_->first) : own(FieldId::state_done));
  return number_value(seconds(of_source && leaving_->second
                                  ? code_.op(Op::add, own(*leaving_->second), code_.constant(1))
                                  : own(FieldId::state_ticks)));
}

std::optional<Value> Compiler::timer_member(const Syntax& syntax) {
  const Syntax& base = syntax.parts[0];
  if (!context_.subject || base.form != Syntax::Form::name) return std::nullopt;
  const KindId holder = owns(base.text) ? *context_.subject : KindId::world;
  const auto& members = binding_.scope(holder).members;
  const auto timer = members.find(base.text);
  if (timer == members.end() || timer->second.origin != Member::Origin::timer) return std::nullopt;
  if (syntax.text != "running") {
    throw Mistake{syntax.text_span(), fmt::format("a timer has no '{}'", syntax.text),
                  fmt::format("write {0}.running, or {0} == 0", base.text)};
  }
  const FieldId running = timer->second.y_field;
  return truth_value(holder == context_.subject
                         ? subject_field(running)
                         : field_of(code_.constant(encode(Handle::world)), running));
}

bool Compiler::names_factor(const Syntax& member) const {
  const std::vector<std::size_t> states = states_named(member.parts[0]);
  if (states.empty() || !knows(member.parts[0].text)) return !states.empty();
  return std::any_of(states.begin(), states.end(), [&](std::size_t state) {
    return (*binding_.scope(*context_.subject).states[state].node)["factors"][member.text]
        .present();
  });
}

std::string Compiler::factor_hint(const std::string& name) const {
  if (!context_.subject) return {};
  for (const StateScope& state : binding_.scope(*context_.subject).states) {
    if ((*state.node)["factors"][name].present())
      return fmt::format("for the factor, write {}.{}", state.node->key, name);
  }
  return {};
}

Value Compiler::factor(const Syntax& syntax) {
  std::optional<Id> result;
  std::vector<std::string> known;
  for (const std::size_t state : states_named(syntax.parts[0])) {
    const Node& factors = (*binding_.scope(*context_.subject).states[state].node)["factors"];
    if (factors.form == Node::Form::broken) throw Mistake{};
    for (const Node& each : factors) known.push_back(each.key);
    if (!factors[syntax.text].present()) continue;
    const Id value = factor_of(state, factors[syntax.text]);
    result = result ? code_.select(code_.is_positive(activity_of(state)), value, *result) : value;
  }
  if (result) return number_value(*result);
  throw Mistake{syntax.text_span(),
                fmt::format("the state '{}' has no factor '{}'", syntax.parts[0].text, syntax.text),
                syntax.text == "activity" || syntax.text == "done"
                    ? fmt::format("write {}({})", syntax.text, syntax.parts[0].text)
                    : binding_.suggest(syntax.text, known)};
}

Value Compiler::described(const std::string& name, Value value) {
  if (machine_inputs_ == nullptr || context_.in_let) return value;
  const Node& terms = (*machine_inputs_)[name]["terms"];
  if (terms.usable())
    value.domain.terms = &binding_.kept_terms.emplace_back(terms_of(binding_, terms));
  return value;
}

}  // namespace fuzzysim::model
