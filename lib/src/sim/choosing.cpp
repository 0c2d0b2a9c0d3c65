#include "sim/choosing.hpp"

#include <utility>

#include "sim/conduct.hpp"
#include "sim/search.hpp"

namespace fuzzysim::sim {
namespace {

class Chooser {
 public:
  Chooser(Run& run, Worker& worker, KindId id)
      : run_(run),
        worker_(worker),
        id_(id),
        kind_(run.kind(id)),
        population_(run.state[id]),
        conduct_(run, worker, id) {}

  // A goal without a plan rests, and its agent chooses again at once. Until then it is left alone.
  void choose(Chunk chunk) {
    pick(chunk);
    while (pending_count_ > 0) {
      stumped_count_ = 0;
      for (const model::Goal& goal : kind_.goals) {
        if (goal.aim) plan_for(goal);
      }
      pending_count_ = 0;
      if (stumped_count_ > 0) pick({id_, std::span(stumped_).first(stumped_count_)});
    }
  }

 private:
  enum class Standing : std::uint8_t { afresh, on_course, upset };
  struct Pending {
    Row row;
    LabelId goal;
  };

  void pick(const Lanes& lanes) {
    const Outputs chosen(run_, worker_, kind_.choice, lanes);
    const float* new_goals = chosen[0];
    const float* new_actions = chosen[1];
    const float* goals = population_[FieldId::goal].data();
    const float* actions = population_[FieldId::action].data();
    for (std::size_t i = 0; i < lanes.count; ++i) {
      const Row row = lanes.row(i);
      const bool same_goal = new_goals[i] == goals[row];
      if (same_goal && new_actions[i] == actions[row]) continue;
      const bool planned = new_actions[i] == model::by_plan;
      if (planned && same_goal && population_.agendas[row].status == Agenda::Status::running &&
          chosen[2][i] > 0)
        continue;
      if (run_.is_held({id_, row})) continue;
      const auto goal = model::decode<LabelId>(new_goals[i]);
      if (planned) {
        pending_[pending_count_++] = {row, goal};
      } else {
        conduct_.switch_to(row, goal, model::decode<LabelId>(new_actions[i]));
      }
    }
  }

  void plan_for(const model::Goal& goal) {
    PerLane<Row> rows;
    std::size_t count = 0;
    for (const Pending pending : std::span(pending_).first(pending_count_)) {
      if (pending.goal == goal.name) rows[count++] = pending.row;
    }
    if (count == 0) return;
    const plan::Domain& domain = goal.aim->domain;
    const Outputs situations(run_, worker_, goal.aim->situation,
                             {id_, std::span(rows).first(count)});
    worker_.costs.resize(domain.actions.size());
    worker_.facts.resize(domain.facts.size());
    for (std::size_t lane = 0; lane < count; ++lane) {
      const auto read_facts = [&] {
        for (std::size_t f = 0; f < domain.facts.size(); ++f)
          worker_.facts[f] = level_of(situations[f][lane]);
      };
      read_facts();
      const Row row = rows[lane];
      if (plan::all_hold(domain.wants, worker_.facts.data())) {
        put_off(row, goal, 1);
        continue;
      }
      Agenda& agenda = population_.agendas[row];
      const Standing standing = take_stock(row, goal);
      for (std::size_t a = 0; a < domain.actions.size(); ++a)
        worker_.costs[a] =
            agenda.has_given_up_on(a) ? plan::barred : situations[domain.facts.size() + a][lane];
      if (standing != Standing::on_course || !rest_works(domain, agenda)) {
        read_facts();
        if (!make_plan(row, goal, standing == Standing::afresh ? "plan" : "replan")) continue;
      }
      const std::uint32_t action = domain.action_origins[agenda.actions[agenda.current]];
      conduct_.switch_to(row, goal.name, kind_.actions[action].name);
      agenda.status = Agenda::Status::running;
    }
  }

  /// Moves the agenda past an action that has finished or failed.
  Standing take_stock(Row row, const model::Goal& goal) {
    Agenda& agenda = population_.agendas[row];
    const bool pursued = population_[FieldId::goal][row] == model::encode(goal.name);
    const bool finished = agenda.status == Agenda::Status::action_finished;
    if (!pursued || (finished && ++agenda.current == agenda.count)) {
      agenda.failed = {};
      return Standing::afresh;
    }
    if (agenda.status == Agenda::Status::action_failed)
      agenda.give_up_on(agenda.actions[agenda.current]);
    return finished ? Standing::on_course : Standing::upset;
  }

  void put_off(Row row, const model::Goal& goal, Tick ticks) {
    population_[goal.aim->resting][row] = static_cast<float>(ticks);
    stumped_[stumped_count_++] = row;
  }

  /// Runs it forward on the worker's facts.
  bool rest_works(const plan::Domain& domain, const Agenda& agenda) {
    plan::Level* facts = worker_.facts.data();
    for (std::size_t i = agenda.current; i < agenda.count; ++i) {
      const plan::Operator& action = domain.actions[agenda.actions[i]];
      if (worker_.costs[agenda.actions[i]] >= plan::barred || !plan::all_hold(action.needs, facts))
        return false;
      domain.apply(action, facts);
    }
    return !agenda.complete || plan::all_hold(domain.wants, facts);
  }

  bool make_plan(Row row, const model::Goal& goal, std::string_view event) {
    const model::Aim& aim = *goal.aim;
    const std::string& name = run_.model.label(goal.name);
    const plan::Plan& found =
        worker_.plans.find(aim.domain, {worker_.facts, worker_.costs}, aim.budget);
    const bool was_stumped =
        std::exchange(population_[aim.stumped][row], found.actions.empty() ? 1 : 0) > 0;
    if (found.actions.empty()) {
      const bool gave_up = found.outcome == plan::Plan::Outcome::gave_up;
      if (!was_stumped) {
        run_.emit(worker_, {id_, row},
                  {"no_plan", name, gave_up ? static_cast<float>(aim.budget) : Event::no_value});
      }
      put_off(row, goal, run_.model.run.step.ticks_covering(1));
      return false;
    }
    Agenda& agenda = population_.agendas[row] = {.failed = population_.agendas[row].failed};
    agenda.count = static_cast<std::uint8_t>(std::min(found.actions.size(), agenda.actions.size()));
    agenda.complete = agenda.count == found.actions.size();
    for (std::size_t i = 0; i < agenda.count; ++i)
      agenda.actions[i] = static_cast<std::uint8_t>(found.actions[i]);
    run_.emit(worker_, {id_, row}, {event, name, static_cast<float>(found.cost)});
    return true;
  }

  Run& run_;
  Worker& worker_;
  KindId id_;
  const model::Kind& kind_;
  Population& population_;
  Conduct conduct_;
  PerLane<Pending> pending_;
  std::size_t pending_count_ = 0;
  PerLane<Row> stumped_;
  std::size_t stumped_count_ = 0;
};

}  // namespace

void choose(Run& run, Worker& worker, Chunk chunk) {
  if (!run.kind(chunk.kind).choice.outputs.empty()) Chooser(run, worker, chunk.kind).choose(chunk);
}

}  // namespace fuzzysim::sim
