#include "model/behaviour_binder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fuzzysim::model {
namespace {

using Progress = Movement::Progress;

/// Builds one behaviour. Whatever it remembers is in hidden fields, which its program updates.
class BehaviourBinder {
 public:
  BehaviourBinder(Binding& binding, KindId id, std::uint32_t state, const Node& node,
                  const std::string& owner)
      : binding_(binding),
        id_(id),
        kind_(binding.kind(id)),
        node_(node),
        owner_(fmt::format("{}.{}", owner, node.key)),
        compiler_(binding, id, owner_),
        code_(compiler_.code()),
        behaviour_{state, {}, {}, purpose_of(owner_)} {}

  void bind_movement(ScriptBinder& script) {
    const std::string& verb = node_.key;
    movement_.faces = !node_["face"].present() || binding_.flag(node_["face"]);
    movement_.grounded = !node_["grounded"].present() || binding_.flag(node_["grounded"]);
    if (!movement_.grounded && !kind_.altitude) lacks(node_["grounded"], "altitude");
    if (node_["facing"].present() && !kind_.heading) lacks(node_["facing"], "heading");
    movement_.tours = verb == "patrol" || verb == "wander";
    within_ = compiler_.number(node_["within"], movement_.tours ? 0.5 : 0, Bounds::from(0));

    Target target{code_.constant(nowhere), code_.constant(nowhere), code_.constant(0)};
    if (verb == "idle") {
      if (node_["facing"].present()) target = target_of(node_["facing"]);
    } else if (verb == "move" || verb == "flee") {
      movement_.way = verb == "move" ? Movement::Way::along : Movement::Way::away;
      target = target_of(node_[verb == "move" ? "direction" : "from"]);
    } else {
      target = bind_approach(script);
    }
    const Id speed = node_["speed"].present() ? compiler_.number(node_["speed"], 0, Bounds::from(0))
                                              : by_activity(compiler_.own_speed());
    behaviour_.what = movement_;
    finish({target.x, target.y, target.entity, speed, within_});
  }

  void bind_shooting() {
    constexpr double most_a_tick = 1000;
    // Ten tenths must make a whole, though floats fall short of it.
    constexpr double allowance = 1e-4;
    Shooting shooting;
    binding_.attempt([&] { find_harm(shooting); });
    if (node_["ammo"].usable()) binding_.attempt([&] { find_ammo(shooting); });
    const Target target = target_of(node_["at"]);
    const Id aims = code_.op(Op::less, target.x, code_.constant(nowhere_threshold));
    const Compiler::Guard with_target(compiler_, aims);
    const Id rate = node_["rate"].present() ? compiler_.number(node_["rate"], 0, Bounds::from(0))
                                            : by_activity(code_.constant(1));
    const Id gain = code_.clamp(
        code_.op(Op::multiply, rate, code_.constant(binding_.model.run.step.seconds(1))), 0,
        most_a_tick);
    const FieldId charge = binding_.hidden_field(id_, node_.key_span);
    const Id charged =
        code_.op(Op::add, compiler_.own(charge), code_.select(aims, gain, code_.constant(0)));
    const Id shots = code_.op(Op::floor, code_.op(Op::add, charged, code_.constant(allowance)));
    store(charge, code_.op(Op::subtract, charged, shots));

    const Node& projectile = node_["projectile"];
    const Compiler::Guard when_firing(compiler_, shots);
    behaviour_.what = shooting;
    finish({target.x, target.y, target.entity, shots, bounded(node_["accuracy"], 1, 1),
            bounded(node_["spread"], 0, 360), bounded(node_["range"], 100, 2e6),
            bounded(projectile["speed"], 50, 1e9, 1e-3), bounded(projectile["radius"], 0.05, 1000),
            compiler_.number(projectile["damage"], 1)});
  }

 private:
  struct Target {
    Id x, y, entity;
    Value place() const { return place_value(x, y); }
  };

  Target target_of(const Node& node) {
    const auto [place, entity] = compiler_.target(node);
    return {place.id, place.y, entity};
  }
  Target either(Id condition, Target yes, Target no) {
    return {code_.select(condition, yes.x, no.x), code_.select(condition, yes.y, no.y),
            code_.select(condition, yes.entity, no.entity)};
  }
  Id by_activity(Id value) {
    return code_.op(Op::multiply, value, compiler_.activity_of(behaviour_.state));
  }
  Id bounded(const Node& node, double usual, double most, double least = 0) {
    return code_.clamp(compiler_.number(node, usual, Bounds::from(least, most)), least, most);
  }
  FieldId fresh_field() {
    return kind_.states[behaviour_.state].fresh.emplace_back(
        binding_.hidden_field(id_, node_.key_span));
  }
  void store(FieldId field, Id value) {
    behaviour_.pass.stores.push_back(field);
    outputs_.push_back(value);
  }
  void finish(std::initializer_list<Id> outputs) {
    outputs_.insert(outputs_.end(), outputs);
    behaviour_.pass.program = compiler_.finish(outputs_);
    kind_.behaviours.push_back(std::move(behaviour_));
  }
  void lacks(const Node& option, std::string_view key) {
    binding_.diagnostics.error(
        option.key_span,
        fmt::format("{} has no '{}', which this needs", binding_.scope(id_).noun, key),
        fmt::format("give it '{}: 0'", key));
  }

  /// Whether it is time to leave a stop on a tour. One that is out of reach is passed over.
  Id moves_on(Target stop) {
    const FieldId waited = fresh_field();
    const Id progress = compiler_.own(movement_.progress);
    const Id gap = compiler_.distance_between(compiler_.position(), stop.place());
    const Id there = code_.either(
        code_.either(code_.is_positive(progress), code_.is_positive(compiler_.own(waited))),
        code_.op(Op::less_equal, gap, within_));
    const auto [is_over, next_count] = pause(compiler_.own(waited));
    const Id leaves = code_.both(
        there, code_.either(is_over, code_.equals(progress, encode(Progress::out_of_reach))));
    store(waited, code_.op(Op::multiply, code_.both(there, code_.negation(leaves)), next_count));
    return leaves;
  }

  /// Whether a pause is over, and if not, its next count, which is 0 only before it begins. One
  /// that may vary is worked out once, and counted down.
  std::pair<Id, Id> pause(Id count) {
    const Id length = compiler_.number(node_["pause"], 0, Bounds::from(0));
    if (code_.constant_value(length)) {
      return {code_.op(Op::less_equal, length, compiler_.seconds(count)),
              code_.op(Op::add, count, code_.constant(1))};
    }
    const Id left =
        code_.select(code_.is_positive(count), code_.op(Op::subtract, count, code_.constant(1)),
                     compiler_.nearest_ticks(length));
    return {code_.equals(left, 0), left};
  }

  Target patrol(ScriptBinder& script) {
    std::vector<Target> stops;
    for (const Node& point : node_["points"]) {
      stops.push_back(target_of(point));
      script.require_on_map(point, compiler_, stops.back().place());
    }
    if (stops.empty()) {
      if (node_["points"].usable())
        binding_.diagnostics.error(node_.key_span, "a patrol needs at least one point");
      return target_of({});
    }
    const bool once = node_["order"].text == "once";
    for (std::size_t i = stops.size() - 1; node_["order"].text == "bounce" && i > 1; --i)
      stops.push_back(stops[i - 1]);
    const auto stop_at = [&](Id number) {
      Target stop = stops[0];
      for (std::size_t i = 1; i < stops.size(); ++i)
        stop = either(code_.equals(number, static_cast<double>(i)), stops[i], stop);
      return stop;
    };
    leg_ = once ? fresh_field() : binding_.hidden_field(id_, node_.key_span);
    legs_ = static_cast<double>(stops.size());
    const Id leg = compiler_.own(*leg_);
    const Id last = code_.constant(legs_ - 1);
    Id next = code_.op(Op::add, leg, moves_on(stop_at(code_.op(Op::min, leg, last))));
    next = once ? code_.op(Op::min, next, code_.constant(legs_))
                : code_.select(code_.equals(next, legs_), code_.constant(0), next);
    store(*leg_, next);
    return stop_at(code_.op(Op::min, next, last));
  }

  Target wander() {
    const std::array<FieldId, 3> fields = {fresh_field(), fresh_field(), fresh_field()};
    const Target goal{compiler_.own(fields[0]), compiler_.own(fields[1]), code_.constant(0)};
    const Id draws = code_.either(code_.equals(compiler_.own(fields[2]), 0), moves_on(goal));
    const Compiler::Guard guard(compiler_, draws);
    const Id radius = compiler_.number(node_["radius"], 0, Bounds::from(0));
    const Value centre =
        node_["around"].present() ? target_of(node_["around"]).place() : compiler_.position();
    const Value point = compiler_.random_point(behaviour_.purpose, centre, radius);
    const Target next = either(draws, {point.id, point.y, goal.entity}, goal);
    store(fields[0], next.x);
    store(fields[1], next.y);
    store(fields[2], code_.constant(1));
    return next;
  }

  Target bind_approach(ScriptBinder& script) {
    movement_.way = Movement::Way::towards;
    movement_.progress = fresh_field();
    if (movement_.tours) {
      const Target target = node_.key == "patrol" ? patrol(script) : wander();
      if (node_["order"].text == "once") wait_for_end(script);
      return target;
    }
    const Target target = target_of(node_["target"]);
    script.require_on_map(node_["target"], compiler_, target.place());
    if (const auto& syntax = node_["target"].syntax;
        syntax && syntax->form == Syntax::Form::call && syntax->parts[0].is_name("random_point")) {
      binding_.diagnostics.warning(node_["target"].span, "this is another point in every tick",
                                   "use 'wander', or a step 'walk_to'");
    }
    wait_for_end(script);
    return target;
  }

  void wait_for_end(ScriptBinder& script) {
    Compiler waiting(binding_, id_);
    const Id over =
        leg_ ? waiting.code().equals(waiting.own(*leg_), legs_)
             : waiting.code().equals(waiting.own(movement_.progress), encode(Progress::arrived));
    script.append({step::WaitUntil{}, waiting.finish({over}), node_.key_span});

    // Only the leader runs that step. A final state must, since it also ends the action.
    const StateScope& state = binding_.scope(id_).states[behaviour_.state];
    if (state.fuzzy && !leg_ && (*state.node)["do"].children.empty() &&
        !binding_.flag((*state.node)["final"]))
      movement_.done = state.fuzzy->done;
  }

  void find_harm(Shooting& shooting) {
    const Node& stated = node_["harms"];
    const std::string name = stated.usable() ? stated.text : "hit_points";
    const Span site = stated.usable() ? stated.span : node_.key_span;
    bool found = false;
    bool can_be_hit = false;
    for (const KindScope& scope : binding_.scopes) {
      const auto member = scope.members.find(name);
      if (member == scope.members.end() || member->second.origin == Member::Origin::let) continue;
      if (member->second.origin == Member::Origin::broken) return;
      if (member->second.origin != Member::Origin::variable ||
          member->second.domain.type != Type::number) {
        throw Mistake{site, fmt::format("in {}, '{}' is not a variable that holds a number",
                                        scope.noun, name)};
      }
      found = true;
      can_be_hit |= &scope != &binding_.scope(KindId::world);
    }
    if (!found && stated.usable())
      throw Mistake{site, fmt::format("no kind has a variable '{}'", name)};
    if (!can_be_hit) {
      binding_.diagnostics.warning(site, "these shots can harm nothing",
                                   "give a kind the variable 'hit_points', or name one in 'harms'");
    }
    shooting.harms = binding_.field(name, site);
  }

  void find_ammo(Shooting& shooting) {
    const Node& name = node_["ammo"];
    const Member& member =
        variable_named(binding_, id_, {Node::Form::scalar, {}, {}, {}, name.text, name.span});
    if (member.origin != Member::Origin::stock)
      throw Mistake{name.span, fmt::format("'{}' is not a stock", name.text),
                    "declare it under 'stocks'"};
    shooting.ammo = member.field;
  }

  Binding& binding_;
  KindId id_;
  Kind& kind_;
  const Node& node_;
  std::string owner_;
  Compiler compiler_;
  expr::Builder& code_;
  Behaviour behaviour_;
  std::vector<Id> outputs_;

  Movement movement_;
  Id within_{};
  std::optional<FieldId> leg_;  ///< Of a patrol: the stop that it is bound for.
  double legs_ = 0;
};

void warn_if_out_of_range(Binding& binding, const Node& state) {
  const Node& range = state["shoot"]["range"];
  for (const Node* within : {&state["chase"]["within"], &state["move_to"]["within"]}) {
    if (!range.syntax || !within->syntax ||
        spec::hash_of(*range.syntax) != spec::hash_of(*within->syntax))
      continue;
    binding.diagnostics.warning(range.span, "this may fall short of where 'within' stops",
                                "a shot also rises or falls to its mark; give it a little more");
  }
}

}  // namespace

void bind_behaviours(Binding& binding, KindId kind, std::uint32_t state, const std::string& owner,
                     ScriptBinder& script) {
  const Node& written = *binding.scope(kind).states[state].node;
  const auto steps = std::span(binding.kind(kind).steps).subspan(script.start());
  const bool walks = std::any_of(steps.begin(), steps.end(), [](const Step& each) {
    return std::holds_alternative<step::WalkTo>(each.what);
  });
  warn_if_out_of_range(binding, written);
  std::string_view moves_by = walks ? "walk_to" : "";
  for (const Node& node : written) {
    if (!node.usable() || node.key == "do" || node.key == "final" || node.key == "factors")
      continue;
    BehaviourBinder binder(binding, kind, state, node, owner);
    if (node.key == "shoot") {
      binder.bind_shooting();
    } else if (moves_by.empty()) {
      moves_by = node.key;
      binder.bind_movement(script);
    } else {
      binding.diagnostics.error(node.key_span,
                                fmt::format("this state already moves by '{}'", moves_by),
                                "to blend two movements, give each a state in a fuzzy machine");
    }
  }
}

}  // namespace fuzzysim::model
