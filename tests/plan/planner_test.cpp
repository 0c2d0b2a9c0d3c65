#include "plan/planner.hpp"

#include <map>
#include <random>
#include <set>

#include "plan/obstacle.hpp"
#include "support/catch.hpp"

namespace fuzzysim::plan {
namespace {

using Levels = std::vector<Level>;

/// A whole problem, before the planner has narrowed it.
struct Problem {
  std::vector<Range> facts;
  std::vector<Operator> actions;
  std::vector<Condition> wants;
  Levels start;
  std::vector<float> costs;

  Levels after(const Operator& action, Levels levels) const {
    for (const auto [fact, value, adds] : action.effects)
      levels[fact] =
          adds ? std::clamp(levels[fact] + value, facts[fact].low, facts[fact].high) : value;
    return levels;
  }

  std::optional<double> dijkstra() const {
    std::set<Levels> closed;
    for (std::multimap<double, Levels> open = {{0, start}}; !open.empty();
         open.erase(open.begin())) {
      const auto& [cost, levels] = *open.begin();
      if (!closed.insert(levels).second) continue;
      if (all_hold(wants, levels.data())) return cost;
      for (std::size_t a = 0; a < actions.size(); ++a) {
        if (costs[a] < barred && all_hold(actions[a].needs, levels.data()))
          open.emplace(cost + costs[a], after(actions[a], levels));
      }
    }
    return std::nullopt;
  }
};

struct Narrowed {
  explicit Narrowed(const Problem& problem)
      : domain(problem.facts, problem.actions, problem.wants) {
    for (const std::uint32_t f : domain.fact_origins) facts.push_back(problem.start[f]);
    for (const std::uint32_t a : domain.action_origins) costs.push_back(problem.costs[a]);
  }
  Situation situation() const { return {facts, costs}; }

  Domain domain;
  Levels facts;
  std::vector<float> costs;
};

class RandomProblems {
 public:
  explicit RandomProblems(std::uint32_t seed) : random_(seed) {}

  Problem next() {
    Problem problem;
    for (Level f = 3 + below(5); f > 0; --f) {
      problem.facts.push_back({0, below(2) == 0 ? 1 : 2 + below(5)});
      problem.start.push_back(below(4) == 0 ? below(problem.facts.back().high + 1) : 0);
    }
    for (Level a = 5 + below(12); a > 0; --a) {
      problem.actions.push_back({conditions(problem, below(3)), effects(problem, 1 + below(3))});
      problem.costs.push_back(below(15) == 0 ? barred : static_cast<float>(below(40)) / 4);
    }
    problem.wants = conditions(problem, 1 + below(3));
    return problem;
  }

 private:
  Level below(Level limit) { return static_cast<Level>(random_() % static_cast<unsigned>(limit)); }

  std::set<std::uint32_t> some_facts(const Problem& problem, Level count) {
    std::set<std::uint32_t> chosen;
    for (; count > 0; --count)
      chosen.insert(static_cast<std::uint32_t>(random_() % problem.facts.size()));
    return chosen;
  }

  std::vector<Condition> conditions(const Problem& problem, Level count) {
    std::vector<Condition> result;
    for (const std::uint32_t fact : some_facts(problem, count)) {
      const Level level = 1 + below(problem.facts[fact].high);
      const std::array<Range, 5> ranges = {
          {{level}, {level}, {level}, {0, level - 1}, {level, level}}};
      result.push_back({fact, ranges[below(5)]});
    }
    return result;
  }

  std::vector<Effect> effects(const Problem& problem, Level count) {
    std::vector<Effect> result;
    for (const std::uint32_t fact : some_facts(problem, count)) {
      const Level high = problem.facts[fact].high;
      constexpr std::array<Level, 5> changes = {1, 1, 2, -1, -2};
      const bool adds = high > 1 && below(6) > 0;
      result.push_back({fact, adds ? changes[below(5)] : std::min(below(high + 2), high), adds});
    }
    return result;
  }

  std::mt19937 random_;
};

TEST_CASE("a plan costs exactly what Dijkstra finds, and reaches its goal when it is run") {
  RandomProblems problems(1);
  Planner planner;
  int long_plans = 0;
  int without_plan = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    CAPTURE(trial);
    const Problem problem = problems.next();
    const Narrowed narrowed(problem);
    const Plan& found = planner.find(narrowed.domain, narrowed.situation(), 1'000'000);
    const std::optional<double> cheapest = problem.dijkstra();
    REQUIRE(found.outcome == (cheapest ? Plan::Outcome::found : Plan::Outcome::none));
    if (!cheapest) {
      ++without_plan;
      const Obstacle obstacle = find_obstacle(narrowed.domain, narrowed.situation(), 1'000'000);
      REQUIRE(obstacle.cause != Obstacle::Cause::unknown);
      for (const Obstacle::Link& link : obstacle.chain) {
        Problem part = problem;
        part.wants = {{narrowed.domain.fact_origins[link.condition.fact], link.condition.range}};
        REQUIRE(!part.dijkstra());
      }
      continue;
    }
    Levels levels = problem.start;
    double cost = 0;
    for (const std::uint32_t step : found.actions) {
      const std::uint32_t action = narrowed.domain.action_origins[step];
      REQUIRE(all_hold(problem.actions[action].needs, levels.data()));
      levels = problem.after(problem.actions[action], levels);
      cost += problem.costs[action];
    }
    REQUIRE(all_hold(problem.wants, levels.data()));
    REQUIRE(cost == *cheapest);
    REQUIRE(found.cost == cost);
    long_plans += found.actions.size() >= 6 ? 1 : 0;
  }
  CHECK(long_plans > 150);
  CHECK(without_plan > 300);
}

Problem counting_to(Level number) {
  return {{Range{0}}, {{{}, {{0, 1, true}}}}, {{0, {number}}}, {0}, {2}};
}

TEST_CASE("a search stops at its budget, and says so") {
  const Narrowed far(counting_to(100));
  Planner planner;
  CHECK(planner.find(far.domain, far.situation(), 99).outcome == Plan::Outcome::gave_up);
  CHECK(find_obstacle(far.domain, far.situation(), 99).cause == Obstacle::Cause::unknown);
  CHECK(planner.find(far.domain, far.situation(), 100).cost == 200);
}

TEST_CASE("those in the same situation share a search, and no others do") {
  Narrowed narrowed(counting_to(5));
  SharedPlans plans;
  const auto cost = [&] { return plans.find(narrowed.domain, narrowed.situation(), 100).cost; };
  CHECK(cost() == 10);
  CHECK(cost() == 10);
  CHECK(plans.searches() == 1);
  for (int i = 1; i < 10'000; ++i) {
    narrowed.costs[0] = static_cast<float>(i);
    narrowed.facts[0] = i % 5;
    REQUIRE(cost() == i * (5 - i % 5));
  }
}

}  // namespace
}  // namespace fuzzysim::plan
