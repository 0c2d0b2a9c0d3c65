#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plan/estimate.hpp"

namespace fuzzysim::plan {

/// An action that costs this or more cannot be used. So it is with a distance to nothing.
inline constexpr float barred = 1e8F;

/// What one agent plans from.
struct Situation {
  std::span<const Level> facts;
  std::span<const float> costs;  ///< By action. They count in steps of 1e-4, and from 0.
};

struct Plan {
  enum class Outcome : std::uint8_t { found, none, gave_up };

  Outcome outcome = Outcome::none;
  std::vector<std::uint32_t> actions;
  double cost = 0;
};

/// Finds a cheapest plan by A*. It holds only scratch space, so a plan follows from the arguments.
class Planner {
 public:
  /// `budget` is the most states to expand. The result lasts until the next call.
  const Plan& find(const Domain& domain, Situation situation, std::size_t budget);

 private:
  struct Node {
    Cost cost = 0;
    Cost estimate = 0;
    std::uint64_t hash = 0;
    std::uint32_t parent = 0;
    std::uint32_t action = 0;
  };
  struct Open {
    Cost total = 0;
    Cost cost = 0;
    std::uint32_t node = 0;
    /// Of equals, the one that has come furthest is next, and then the first found.
    friend bool operator<(const Open& a, const Open& b) {
      if (a.total != b.total) return a.total > b.total;
      return a.cost != b.cost ? a.cost < b.cost : a.node > b.node;
    }
  };

  Level* facts_of(std::size_t node) { return facts_.data() + node * width_; }
  void start(const Domain& domain, Situation situation);
  void expand(const Domain& domain, std::uint32_t number);
  /// The facts of `node` are already in place, after those of all others.
  void offer(Node node);
  void grow_table();
  const Plan& finish(Plan::Outcome outcome, std::uint32_t last = 0);

  std::size_t width_ = 0;
  std::vector<Cost> costs_;
  Estimate estimate_;
  std::vector<Node> nodes_;
  std::vector<Level> facts_;
  std::vector<std::uint32_t> table_;  ///< Nodes by hash, counted from 1.
  std::vector<Open> open_;
  Plan plan_;
};

/// Remembers recent plans, so that agents in the same situation share one search.
class SharedPlans {
 public:
  /// As Planner::find. The domain must outlive this, and always come with the same budget.
  const Plan& find(const Domain& domain, Situation situation, std::size_t budget);
  std::uint64_t searches() const { return searches_; }

 private:
  struct Entry {
    const Domain* domain = nullptr;
    std::vector<Level> facts;
    std::vector<float> costs;
    Plan plan;
  };

  Planner planner_;
  std::vector<Entry> entries_;
  std::uint64_t searches_ = 0;
};

}  // namespace fuzzysim::plan
