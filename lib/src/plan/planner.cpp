#include "plan/planner.hpp"

#include <cmath>

#include "core/hash.hpp"

namespace fuzzysim::plan {
namespace {

// A step of cost divides evenly by every small number, which keeps the estimate's shares exact.
constexpr double steps_in_one = 10'000;
constexpr double units_in_step = 720;

/// A state's hash is the sum of these, so an effect changes it in one step.
std::uint64_t weight_of(std::uint64_t fact, Level level) {
  const std::uint64_t mixed = (fact << 32 | static_cast<std::uint32_t>(level)) * 0x9E3779B97F4A7C15;
  return (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93;
}

}  // namespace

const Plan& Planner::find(const Domain& domain, Situation situation, std::size_t budget) {
  start(domain, situation);
  for (std::size_t expanded = 0; !open_.empty();) {
    std::pop_heap(open_.begin(), open_.end());
    const Open next = open_.back();
    open_.pop_back();
    if (next.cost != nodes_[next.node].cost) continue;
    if (all_hold(domain.wants, facts_of(next.node))) return finish(Plan::Outcome::found, next.node);
    if (expanded++ == budget) return finish(Plan::Outcome::gave_up);
    expand(domain, next.node);
  }
  return finish(Plan::Outcome::none);
}

void Planner::start(const Domain& domain, Situation situation) {
  constexpr std::size_t first_table_size = 256;
  width_ = domain.facts.size();
  costs_.clear();
  for (const float cost : situation.costs) {
    const double steps = std::floor(std::max(cost, 0.0F) * steps_in_one + 0.5);
    costs_.push_back(cost < barred ? steps * units_in_step : impossible);
  }
  estimate_.prepare(domain, costs_);
  nodes_.clear();
  open_.clear();
  table_.assign(first_table_size, 0);
  if (facts_.size() < width_) facts_.resize(width_);
  std::copy(situation.facts.begin(), situation.facts.end(), facts_.begin());
  offer({});
}

void Planner::expand(const Domain& domain, std::uint32_t number) {
  const std::size_t room = (nodes_.size() + domain.actions.size()) * width_;
  if (facts_.size() < room) facts_.resize(2 * room);
  const Node parent = nodes_[number];
  const Level* before = facts_of(number);
  for (std::uint32_t a = 0; a < domain.actions.size(); ++a) {
    const Operator& action = domain.actions[a];
    if (costs_[a] == impossible || !all_hold(action.needs, before)) continue;
    Level* after = facts_of(nodes_.size());
    std::uint64_t hash = parent.hash;
    bool changed = false;
    for (const Effect& effect : action.effects) {
      const Level level = domain.after(effect, before[effect.fact]);
      if (level == before[effect.fact]) continue;
      if (!changed) std::copy_n(before, width_, after);
      changed = true;
      after[effect.fact] = level;
      hash += weight_of(effect.fact, level) - weight_of(effect.fact, before[effect.fact]);
    }
    if (changed) offer({parent.cost + costs_[a], 0, hash, number, a});
  }
}

void Planner::offer(Node node) {
  const Level* facts = facts_of(nodes_.size());
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = (node.hash >> 32) & mask;
  const auto is_same = [&](std::uint32_t known) {
    return nodes_[known].hash == node.hash && std::equal(facts, facts + width_, facts_of(known));
  };
  while (table_[slot] != 0 && !is_same(table_[slot] - 1)) slot = (slot + 1) & mask;
  if (table_[slot] == 0) {
    node.estimate = estimate_(facts);
    nodes_.push_back(node);
    table_[slot] = static_cast<std::uint32_t>(nodes_.size());
  } else {
    // The estimate can fall by more than a step costs, so a cheaper way may turn up late.
    Node& known = nodes_[table_[slot] - 1];
    if (known.cost <= node.cost) return;
    node.estimate = known.estimate;
    known = node;
  }
  if (node.estimate != impossible) {
    open_.push_back({node.cost + node.estimate, node.cost, table_[slot] - 1});
    std::push_heap(open_.begin(), open_.end());
  }
  if (2 * nodes_.size() > table_.size()) grow_table();
}

void Planner::grow_table() {
  table_.assign(4 * table_.size(), 0);
  const std::size_t mask = table_.size() - 1;
  for (std::uint32_t n = 0; n < nodes_.size(); ++n) {
    std::size_t slot = (nodes_[n].hash >> 32) & mask;
    while (table_[slot] != 0) slot = (slot + 1) & mask;
    table_[slot] = n + 1;
  }
}

const Plan& Planner::finish(Plan::Outcome outcome, std::uint32_t last) {
  plan_.outcome = outcome;
  plan_.cost = nodes_[last].cost / (steps_in_one * units_in_step);
  plan_.actions.clear();
  for (std::uint32_t n = last; n != 0; n = nodes_[n].parent)
    plan_.actions.push_back(nodes_[n].action);
  std::reverse(plan_.actions.begin(), plan_.actions.end());
  return plan_;
}

const Plan& SharedPlans::find(const Domain& domain, Situation situation, std::size_t budget) {
  constexpr std::size_t capacity = 4096;
  if (entries_.empty()) entries_.resize(capacity);
  const auto [facts, costs] = situation;
  const std::uint64_t of_facts =
      hash_bytes(facts.data(), facts.size_bytes(), reinterpret_cast<std::uintptr_t>(&domain));
  Entry& entry = entries_[hash_bytes(costs.data(), costs.size_bytes(), of_facts) % capacity];
  if (entry.domain == &domain && std::equal(facts.begin(), facts.end(), entry.facts.begin()) &&
      std::equal(costs.begin(), costs.end(), entry.costs.begin()))
    return entry.plan;
  ++searches_;
  entry.plan = planner_.find(domain, situation, budget);
  entry.domain = &domain;
  entry.facts.assign(facts.begin(), facts.end());
  entry.costs.assign(costs.begin(), costs.end());
  return entry.plan;
}

}  // namespace fuzzysim::plan
