#include "sim/teamwork.hpp"

#include <algorithm>
#include "sim/conduct.hpp"

namespace fuzzysim::sim {
namespace {

using Stage = model::Teamwork::Stage;

bool points_at(const State& state, Address from, FieldId field, Address to) {
  return from.alive() && state.value(from, field) == model::encode(state.handle(to));
}

void pair_up(Run& run, Address inviter, Address invitee) {
  const model::Teamwork& team = *run.model.teamwork;
  for (const auto& [one, other] : {std::pair(inviter, invitee), std::pair(invitee, inviter)}) {
    run.state.value(one, team.partner) = model::encode(run.state.handle(other));
    run.state.value(one, team.stage) = model::encode(Stage::joined);
    run.state.value(one, team.invitee) = 0;
    run.state.value(one, team.meetings) = 0;
    run.emit(run.main_worker(), one, {"join", {}, Event::no_value, run.state.id(other)});
  }
  run.state.value(inviter, team.inviter) = 0;
}

void review_member(Run& run, Address agent) {
  State& state = run.state;
  const model::Teamwork& team = *run.model.teamwork;
  Conduct conduct(run, run.main_worker(), agent.kind);
  float& stage = state.value(agent, team.stage);
  if (stage == model::encode(Stage::joined)) {
    const Address partner = state.referent(agent, team.partner);
    if (points_at(state, partner, team.partner, agent)) return;
    if (points_at(state, partner, team.finished_with, agent)) {
      stage = model::encode(Stage::outlasting);
      return;
    }
    conduct.part(agent.row, false);
    conduct.interrupt(agent.row, failure::lost_partner);
  } else if (stage == model::encode(Stage::alone)) {
    if (!points_at(state, state.referent(agent, team.inviter), team.invitee, agent))
      state.value(agent, team.inviter) = 0;
    const Address invitee = state.referent(agent, team.invitee);
    if (invitee.alive() && !points_at(state, invitee, team.inviter, agent))
      conduct.interrupt(agent.row, failure::busy);
  }
}

}  // namespace

Failure invite(Run& run, Address by, Handle whom) {
  State& state = run.state;
  const model::Teamwork& team = *run.model.teamwork;
  const Address other = state.find(whom);
  if (!other.alive() || !run.kind(other.kind).is_agent() || whom == state.handle(by))
    return failure::no_target;
  if (points_at(state, other, team.invitee, by)) {
    state.value(by, team.inviter) = 0;
    pair_up(run, other, by);
    return std::nullopt;
  }
  const Address inviter = state.referent(other, team.inviter);
  if (state.value(other, team.stage) != model::encode(Stage::alone) ||
      state.value(other, team.invitee) != 0 || points_at(state, inviter, team.invitee, other) ||
      run.is_held(other))
    return failure::busy;
  state.value(other, team.inviter) = model::encode(state.handle(by));
  state.value(by, team.invitee) = model::encode(whom);
  run.emit(run.main_worker(), by, {"invite", {}, Event::no_value, state.id(other)});
  return std::nullopt;
}

Failure accept(Run& run, Address by) {
  const model::Teamwork& team = *run.model.teamwork;
  const Address inviter = run.state.referent(by, team.inviter);
  if (!points_at(run.state, inviter, team.invitee, by)) return failure::no_target;
  pair_up(run, inviter, by);
  return std::nullopt;
}

void review_teams(Run& run) {
  if (!run.model.teamwork) return;
  const model::Teamwork& team = *run.model.teamwork;
  for (std::size_t kind = 0; kind < run.model.kinds.size(); ++kind) {
    const Population& agents = run.state.populations[kind];
    for (Row row = 0; row < agents[team.stage].size(); ++row) {
      if (agents[team.stage][row] + agents[team.inviter][row] + agents[team.invitee][row] > 0)
        review_member(run, {static_cast<KindId>(kind), row});
    }
  }
  for (Population& agents : run.state.populations)
    std::fill(agents[team.finished_with].begin(), agents[team.finished_with].end(), 0.0F);
  run.values_changed();
}

}  // namespace fuzzysim::sim
