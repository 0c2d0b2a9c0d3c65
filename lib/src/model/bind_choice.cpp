// Goals: which can run, which action serves each, and what is planned for those that want facts.
#include <fmt/format.h>

#include <algorithm>

#include "model/facts.hpp"
#include "model/machine_shape.hpp"
#include "model/stages.hpp"
#include "plan/choice.hpp"
#include "plan/planner.hpp"

namespace fuzzysim::model {
namespace {

class ChoiceBinder {
 public:
  ChoiceBinder(Binding& binding, KindId id)
      : binding_(binding),
        id_(id),
        kind_(binding.kind(id)),
        node_(*binding.scope(id).node),
        actions_(node_["actions"].children),
        chooser_(binding, id),
        code_(chooser_.code()),
        facts_(binding, id),
        in_a_plan_(actions_.size()) {}

  void bind() {
    chooser_.start_probing();
    for (const Node& action : actions_)
      facts_.warn_of_empty_effects(action, operators_.emplace_back(facts_.operator_of(action)));
    for (const Node& goal : node_["goals"]) goals_.push_back({bind_goal(goal)});
    for (std::size_t a = 0; a < actions_.size(); ++a) options_.push_back(bind_option(a));
    for (std::size_t g = 0; g < goals_.size(); ++g) {
      const Node& goal = node_["goals"].children[g];
      if (kind_.goals[g].aim) {
        goals_[g].actions = {options_.size()};
      } else if (goals_[g].actions.empty()) {
        binding_.diagnostics.warning(goal.key_span,
                                     fmt::format("no action satisfies the goal '{}'", goal.key));
      }
    }
    options_.push_back({by_plan, code_.constant(1), code_.constant(0)});
    if (binding_.wants_insight) keep_insight();
    if (actions_.empty()) return;
    const plan::Choice choice = plan::choose(
        code_, goals_, options_, {chooser_.own(FieldId::goal), chooser_.own(FieldId::action)});
    std::vector<Id> outputs = {choice.goal, choice.action};
    if (kind_.plans) outputs.push_back(planned_action_can_go_on());
    kind_.choice = chooser_.finish(outputs);
  }

 private:
  std::string owner_of(const Node& action) const {
    return fmt::format("{}.actions.{}", kind_.name, action.key);
  }

  void keep_insight() {
    for (std::size_t g = 0; g < goals_.size(); ++g) {
      if (!kind_.goals[g].aim) insight_.goals[g].actions = goals_[g].actions;
    }
    kind_.insight.choice = chooser_.finish_probed();
    kind_.insight.goals = std::move(insight_.goals);
    kind_.insight.actions = std::move(insight_.actions);
  }

  plan::Option offer(LabelId name, Id available, Id score, Contender& contender) {
    contender.available = chooser_.keep(available);
    contender.score = chooser_.keep(score);
    for (const auto* parts : {&contender.value, &contender.commitment}) {
      if (!parts->empty() && parts->front().asked) contender.scored = parts->front().asked;
    }
    return {encode(name), available, score};
  }

  plan::Option bind_goal(const Node& node) {
    Goal& goal = kind_.goals.emplace_back(Goal{binding_.label(node.key)});
    goal.cooldown_ticks =
        static_cast<float>(binding_.ticks(node["cooldown"], 0, static_cast<Tick>(max_whole) - 1));
    Id ready = code_.constant(1);
    if (goal.cooldown_ticks > 0) {
      goal.cooling = binding_.countdown(id_, node.key_span);
      ready = code_.equals(chooser_.own(*goal.cooling), 0);
    }
    chooser_.set_owner(fmt::format("{}.goals.{}", kind_.name, node.key));
    const std::vector<plan::Condition> wants = facts_.conditions(node["want"]);
    if (node["want"].present()) {
      goal.aim = aim_of(node, wants);
      ready = code_.both(ready, code_.equals(chooser_.own(goal.aim->resting), 0));
    } else if (node["budget"].present()) {
      binding_.diagnostics.error(node["budget"].key_span, "only a goal with a 'want' is planned");
    }
    const Compiler::Guard when_ready(chooser_, ready);
    Id available = code_.both(ready, chooser_.holds(node["when"], 1));
    Contender& contender =
        insight_.goals.emplace_back(Contender{node.key_span, chooser_.take_probes()});
    contender.allowed = chooser_.keep(available);
    if (goal.aim) {
      const Compiler::Guard when_allowed(chooser_, available);
      const Id unmet = code_.negation(facts_.all_hold(chooser_, wants));
      available = code_.both(available, code_.either(unmet, is_seeing_through(goal)));
      contender.facts = chooser_.take_probes();
    }
    const Compiler::Guard when_available(chooser_, available);
    Id priority = chooser_.number(node["priority"], 50);
    contender.value = chooser_.take_probes();
    if (node["commitment"].present()) {
      const Id active = code_.equals(chooser_.own(FieldId::goal), encode(goal.name));
      priority = code_.op(Op::add, priority,
                          code_.op(Op::multiply, active, chooser_.number(node["commitment"], 0)));
    }
    contender.commitment = chooser_.take_probes();
    return offer(goal.name, available, priority, contender);
  }

  /// An action whose own steps meet a want must still reach its end, where it pays its price.
  Id is_seeing_through(const Goal& goal) {
    const plan::Domain& domain = goal.aim->domain;
    Id any = code_.constant(0);
    for (const std::uint32_t a : domain.action_origins) {
      const auto is_met_by_it = [&](plan::Condition want) {
        return facts_.is_changed_by_steps(actions_[a], domain.fact_origins[want.fact]);
      };
      if (can_end(binding_, actions_[a]) &&
          std::any_of(domain.wants.begin(), domain.wants.end(), is_met_by_it))
        any = code_.either(
            any, code_.equals(chooser_.own(FieldId::action), encode(kind_.actions[a].name)));
    }
    return code_.both(any, code_.equals(chooser_.own(FieldId::goal), encode(goal.name)));
  }

  Aim aim_of(const Node& goal, std::span<const plan::Condition> wants) {
    kind_.plans = true;
    Aim aim{plan::Domain(facts_.ranges(), operators_, wants)};
    aim.budget =
        static_cast<std::size_t>(binding_.number(goal["budget"], 5000, Bounds::count(1, 100'000)));
    aim.resting = binding_.countdown(id_, goal.key_span);
    aim.stumped = binding_.hidden_field(id_, goal.key_span);
    if (aim.domain.actions.size() > Aim::max_actions) {
      binding_.diagnostics.error(
          goal.key_span,
          fmt::format("more actions bear on this goal than the limit of {}", Aim::max_actions));
    }
    Compiler compiler(binding_, id_);
    expr::Builder& code = compiler.code();
    std::vector<Id> outputs;
    for (const std::uint32_t fact : aim.domain.fact_origins) {
      aim.facts.push_back(facts_.described(fact));
      outputs.push_back(facts_.level(compiler, fact));
    }
    for (const std::uint32_t a : aim.domain.action_origins) {
      in_a_plan_[a] = true;
      compiler.set_owner(owner_of(actions_[a]));
      const Id ready = code.equals(compiler.own(kind_.actions[a].resting), 0);
      const Compiler::Guard when_ready(compiler, ready);
      const Id available = code.both(ready, compiler.holds(actions_[a]["when"], 1));
      const Compiler::Guard when_available(compiler, available);
      const Id cost = compiler.number(actions_[a]["cost"], 1, Bounds::from(0));
      if (code.constant_value(cost) == 0) warn_if_endless(a);
      outputs.push_back(code.select(available, cost, code.constant(plan::barred)));
    }
    aim.situation = compiler.finish(outputs);
    warn_of_unserved(goal, aim);
    return aim;
  }

  void warn_if_endless(std::size_t free_action) {
    const std::vector<plan::Range> ranges = facts_.ranges();
    const std::vector<plan::Effect>& effects = operators_[free_action].effects;
    const auto piles_up = [&](plan::Effect effect) {
      return effect.adds && effect.value > 0 && ranges[effect.fact].high > 10'000;
    };
    const auto uses_up = [](plan::Effect effect) {
      return effect.adds ? effect.value < 0 : effect.value == 0;
    };
    if (std::any_of(effects.begin(), effects.end(), piles_up) &&
        std::none_of(effects.begin(), effects.end(), uses_up)) {
      binding_.diagnostics.warning(actions_[free_action]["cost"].span,
                                   "a search can repeat this for nothing until its budget is gone",
                                   "give it a cost, or what it makes a 'capacity' or 'range'");
    }
  }

  void warn_of_unserved(const Node& goal, const Aim& aim) {
    const Node& want = goal["want"];
    if (want.usable() && want.children.empty())
      binding_.diagnostics.error(want.key_span, "'want' needs at least one fact");
    for (const auto& [fact, range] : aim.domain.wants) {
      const plan::Range possible = aim.domain.facts[fact];
      const Node& entry = want[aim.facts[fact].name];
      const auto leads_there = [&,
                                wanted = plan::Condition{fact, range}](const plan::Effect& effect) {
        if (effect.fact != wanted.fact) return false;
        if (!effect.adds) return wanted.range.contains(effect.value);
        return effect.value > 0 ? wanted.range.low > possible.low
                                : wanted.range.high < possible.high;
      };
      const bool served = std::any_of(
          aim.domain.actions.begin(), aim.domain.actions.end(), [&](const plan::Operator& action) {
            return std::any_of(action.effects.begin(), action.effects.end(), leads_there);
          });
      if (range.low > possible.high || range.high < possible.low) {
        binding_.diagnostics.warning(
            entry.span, fmt::format("'{}' can never be this", entry.key),
            fmt::format("it holds from {} to {}", possible.low, possible.high));
      } else if (range.low == possible.high && aim.facts[fact].type == Type::number &&
                 node_["vars"][entry.key]["rate"].present()) {
        binding_.diagnostics.warning(
            entry.span,
            fmt::format("this is the top of the range of '{}', which a falling rate leaves at once",
                        entry.key),
            "want a little less");
      } else if (!served) {
        binding_.diagnostics.warning(
            entry.key_span,
            fmt::format("no action's effects lead to the '{}' that the goal '{}' wants", entry.key,
                        goal.key));
      }
    }
  }

  plan::Option bind_option(std::size_t a) {
    const Node& node = actions_[a];
    Id wanted = code_.constant(0);
    for (const Node& name : node["satisfies"]) {
      const auto goal = binding_.place_of(node_["goals"], name, "goal");
      if (!goal) continue;
      if (kind_.goals[*goal].aim) {
        binding_.diagnostics.error(name.span, "this goal wants facts, so plans serve it",
                                   "give the action 'effects' instead");
      }
      goals_[*goal].actions.push_back(a);
      wanted = code_.either(wanted, goals_[*goal].option.available);
    }
    if (node.usable() && !node["satisfies"].present() && !node["effects"].present()) {
      binding_.diagnostics.error(node.key_span,
                                 fmt::format("'{}' needs 'satisfies' or 'effects'", node.key));
    } else if (!node["satisfies"].present() && !in_a_plan_[a]) {
      binding_.diagnostics.warning(node.key_span,
                                   fmt::format("no goal has any use for '{}'", node.key));
    }
    const Action& action = kind_.actions[a];
    Contender& contender = insight_.actions.emplace_back(Contender{node.key_span});
    if (in_a_plan_[a] && node["satisfies"].children.empty())
      return offer(action.name, code_.constant(0), code_.constant(0), contender);
    chooser_.set_owner(owner_of(node));
    const Id ready = code_.both(wanted, code_.equals(chooser_.own(action.resting), 0));
    const Compiler::Guard when_ready(chooser_, ready);
    const Id allowed = code_.both(ready, chooser_.holds(node["when"], 1));
    contender.when = chooser_.take_probes();
    contender.allowed = chooser_.keep(allowed);
    const Id available = code_.both(allowed, facts_.all_hold(chooser_, operators_[a].needs));
    contender.facts = chooser_.take_probes();
    const Compiler::Guard when_available(chooser_, available);
    const Id cost = chooser_.number(node["cost"], 1);
    contender.value = chooser_.take_probes();
    return offer(action.name, available, cost, contender);
  }

  // An action may change a fact before it ends, so needs of those that it changes are not watched.
  Id planned_action_can_go_on() {
    Id result = code_.constant(0);
    for (std::size_t a = 0; a < actions_.size(); ++a) {
      if (!in_a_plan_[a]) continue;
      const std::vector<plan::Effect>& effects = operators_[a].effects;
      std::vector<plan::Condition> needs = operators_[a].needs;
      std::erase_if(needs, [&](plan::Condition need) {
        return std::any_of(effects.begin(), effects.end(),
                           [&](plan::Effect effect) { return effect.fact == need.fact; });
      });
      chooser_.set_owner(owner_of(actions_[a]));
      const Id runs = code_.equals(chooser_.own(FieldId::action), encode(kind_.actions[a].name));
      const Compiler::Guard when_running(chooser_, runs);
      const Id allowed = code_.both(runs, chooser_.holds(actions_[a]["when"], 1));
      result = code_.either(result, code_.both(allowed, facts_.all_hold(chooser_, needs)));
    }
    return result;
  }

  Binding& binding_;
  KindId id_;
  Kind& kind_;
  const Node& node_;
  const std::vector<Node>& actions_;
  Compiler chooser_;
  expr::Builder& code_;
  Facts facts_;
  std::vector<bool> in_a_plan_;  ///< By action.
  std::vector<plan::Operator> operators_;
  std::vector<plan::GoalOption> goals_;
  std::vector<plan::Option> options_;
  Insight insight_;
};

}  // namespace

void bind_choice(Binding& binding, KindId kind) { ChoiceBinder(binding, kind).bind(); }

}  // namespace fuzzysim::model
