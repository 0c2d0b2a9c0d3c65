#include "machine/fuzzy.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "support/catch.hpp"
#include "support/simd.hpp"

namespace fuzzysim::machine {
namespace {

using Numbers = std::vector<float>;

struct Values {
  Numbers activities;
  Numbers ledgers;  ///< By edge.
  float leader = 0;
  friend bool operator==(const Values&, const Values&) = default;
};

/// The five rules as they are written, one machine at a time and in doubles.
class PlainStep {
 public:
  PlainStep(const std::vector<Edge>& edges, const Values& before)
      : edges_(edges),
        activity_(before.activities.begin(), before.activities.end()),
        ledger_(before.ledgers.begin(), before.ledgers.end()) {}

  Values operator()(Inflow inflow, const Numbers& strengths) {
    for (std::size_t e = 0; e < edges_.size(); ++e) {
      const auto [p, q, two_way] = edges_[e];
      const double gap = strengths[e] - activity_[q];
      if (gap > 0) moves_.push_back({e, p, q, gap, gap, false});
      if (gap < 0 && two_way) moves_.push_back({e, q, p, std::min(-gap, ledger_[e]), -gap, true});
    }
    for (std::size_t s = 0; s < activity_.size(); ++s)
      limit([&](const Move& move) { return move.source == s; }, activity_[s]);
    for (std::size_t s = 0; inflow == Inflow::max && s < activity_.size(); ++s) {
      limit_to_largest([&](const Move& move) { return !move.returns && move.sink == s; });
      limit_to_largest([&](const Move& move) { return move.returns && move.source == s; });
    }
    apply();
    return normalised();
  }

 private:
  struct Move {
    std::size_t edge, source, sink;
    double amount, gap;
    bool returns;
  };

  template <class Test>
  double sum(Test counts) const {
    double total = 0;
    for (const Move& move : moves_) total += counts(move) ? move.amount : 0;
    return total;
  }
  template <class Test>
  void limit(Test counts, double most) {
    const double total = sum(counts);
    for (Move& move : moves_) {
      if (total > most && counts(move)) move.amount *= most / total;
    }
  }
  template <class Test>
  void limit_to_largest(Test counts) {
    double largest = 0;
    for (const Move& move : moves_) {
      if (counts(move) && move.amount > 0) largest = std::max(largest, move.gap);
    }
    limit(counts, largest);
  }

  void apply() {
    for (const Move& move : moves_) ledger_[move.edge] -= move.returns ? move.amount : 0;
    for (std::size_t e = 0; e < edges_.size(); ++e) {
      const std::size_t s = edges_[e].to;
      const double passed =
          sum([&](const Move& move) { return move.source == s && !move.returns; });
      const double returned =
          sum([&](const Move& move) { return move.source == s && move.returns; });
      if (passed > 0) ledger_[e] *= std::max(0.0, 1 - passed / (activity_[s] - returned));
    }
    for (const Move& move : moves_) {
      activity_[move.source] -= move.amount;
      activity_[move.sink] += move.amount;
      ledger_[move.edge] += move.returns ? 0 : move.amount;
    }
  }

  Values normalised() {
    for (double& activity : activity_) activity = activity < 1e-6 ? 0 : activity;
    const double total = std::accumulate(activity_.begin(), activity_.end(), 0.0);
    Values after;
    for (const double activity : activity_)
      after.activities.push_back(static_cast<float>(activity / total));
    for (std::size_t e = 0; e < edges_.size(); ++e) {
      const bool kept = edges_[e].two_way && activity_[edges_[e].to] > 0;
      after.ledgers.push_back(kept ? static_cast<float>(ledger_[e]) : 0);
    }
    return after;
  }

  const std::vector<Edge>& edges_;
  std::vector<double> activity_;
  std::vector<double> ledger_;
  std::vector<Move> moves_;
};

/// The real step, on values that are laid out by lane.
class Compiled {
 public:
  Compiled(std::size_t states, const std::vector<Edge>& edges, Inflow inflow = Inflow::max)
      : flow_(states, edges, inflow),
        before_(flow_.leader_column + 1 + edges.size()),
        after_(flow_.leader_column + 1) {
    for (const expr::Block& block : before_) inputs_.push_back(block.lanes.data());
    for (expr::Block& block : after_) outputs_.push_back(block.lanes.data());
  }

  void step(std::span<Values> lanes, std::span<const Numbers> strengths) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      for_each_column(lanes[lane], [&](std::size_t column, float value) {
        before_[column].lanes[lane] = value;
      });
      for (std::size_t e = 0; e < flow_.edges.size(); ++e)
        before_[after_.size() + e].lanes[lane] = strengths[lane][e];
    }
    flow_.step(inputs_, outputs_, lanes.size(), scratch_);
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
      for_each_column(lanes[lane], [&](std::size_t column, float& value) {
        value = after_[column].lanes[lane];
      });
  }

  Values operator()(Values values, const Numbers& strengths, int steps = 1) {
    for (int i = 0; i < steps; ++i) step({&values, 1}, {&strengths, 1});
    return values;
  }

 private:
  template <class Visit>
  void for_each_column(Values& values, Visit visit) const {
    std::size_t column = 0;
    for (float& activity : values.activities) visit(column++, activity);
    for (std::size_t e = 0; e < flow_.edges.size(); ++e) {
      if (flow_.edges[e].two_way) visit(column++, values.ledgers[e]);
    }
    visit(column, values.leader);
  }

  Flow flow_;
  std::vector<expr::Block> before_;
  std::vector<expr::Block> after_;
  std::vector<const float*> inputs_;
  std::vector<float*> outputs_;
  Numbers scratch_;
};

float largest_difference(const Numbers& a, const Numbers& b) {
  float largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
  return largest;
}

bool near(const Numbers& a, const Numbers& b) {
  return a.size() == b.size() && largest_difference(a, b) < 1e-5F;
}

TEST_CASE("the worked cases of activity's flow") {
  enum : std::uint8_t { a, b, c, d, idle };
  SECTION("a transition holds its target at its strength, and does not drain the source") {
    Compiled step(2, {{a, b}});
    CHECK(step({{1, 0}, {0}}, {0.5F}).activities == Numbers{0.5F, 0.5F});
    CHECK(step({{1, 0}, {0}}, {0.5F}, 100).activities == Numbers{0.5F, 0.5F});
  }
  SECTION("requests are scaled to the source") {
    Compiled step(5, {{a, b}, {a, c}});
    CHECK(near(step({{0.5F, 0, 0, 0, 0.5F}, {0, 0}}, {1, 0.5F}).activities,
               {0, 1.0F / 3, 1.0F / 6, 0, 0.5F}));
  }
  SECTION("a transition returns only what it gave") {
    Compiled step(3, {{b, a, true}, {c, a, true}});
    CHECK(near(step({{1, 0, 0}, {0.8F, 0.2F}}, {1, 0.5F}).activities, {0.8F, 0, 0.2F}));
  }
  SECTION("passing on shrinks ledgers") {
    Compiled step(5, {{b, a, true}, {c, a, true}, {a, d}});
    const Values after = step({{0.5F, 0, 0, 0, 0.5F}, {0.3F, 0.2F, 0}}, {1, 1, 0.2F});
    CHECK(near(after.activities, {0.3F, 0, 0, 0.2F, 0.5F}));
    CHECK(near(after.ledgers, {0.18F, 0.12F, 0}));
  }
  SECTION("two sources fill one gap under max, and overshoot for ever under sum") {
    const std::vector<Edge> edges = {{a, c, true}, {b, c, true}};
    const Values start{{0.5F, 0.5F, 0}, {0, 0}};
    for (int steps = 1; steps <= 6; ++steps) {
      CHECK(near(Compiled(3, edges)(start, {0.3F, 0.3F}, steps).activities, {0.35F, 0.35F, 0.3F}));
      CHECK(near(Compiled(3, edges, Inflow::sum)(start, {0.3F, 0.3F}, steps).activities,
                 steps % 2 == 1 ? Numbers{0.2F, 0.2F, 0.6F} : start.activities));
    }
  }
}

class RandomMachine {
 public:
  RandomMachine(std::uint32_t seed, bool with_cycles) : random_(seed), states(2 + random_() % 9) {
    edges.resize(1 + random_() % (2 * states));
    for (Edge& edge : edges) {
      edge.from = static_cast<std::uint32_t>(random_() % states);
      edge.to = static_cast<std::uint32_t>((edge.from + 1 + random_() % (states - 1)) % states);
      edge.two_way = random_() % 2 == 0;
      if (!with_cycles && edge.to < edge.from) std::swap(edge.from, edge.to);
    }
  }

  Values start() const {
    Values values{Numbers(states), Numbers(edges.size())};
    values.activities[0] = 1;
    return values;
  }
  Numbers strengths() {
    Numbers result(edges.size());
    for (float& strength : result)
      strength = std::clamp(static_cast<float>(random_() % 1600) / 1000 - 0.4F, 0.0F, 1.0F);
    return result;
  }

 private:
  std::mt19937 random_;

 public:
  std::size_t states;
  std::vector<Edge> edges;
};

bool is_sound(const Values& values, const std::vector<Edge>& edges) {
  Numbers unowed = values.activities;
  for (std::size_t e = 0; e < edges.size(); ++e) {
    if (values.ledgers[e] < 0 || values.ledgers[e] > values.activities[edges[e].to]) return false;
    unowed[edges[e].to] -= values.ledgers[e];
  }
  const auto [least, most] =
      std::minmax_element(values.activities.begin(), values.activities.end());
  const double sum = std::accumulate(values.activities.begin(), values.activities.end(), 0.0);
  return *least >= 0 && *most <= 1 && std::abs(sum - 1) < 1e-6 &&
         *std::min_element(unowed.begin(), unowed.end()) > -3e-7F;
}

TEST_CASE("random machines stay sound, and a block steps as the plain rules do") {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    RandomMachine machine(seed, true);
    const Inflow inflow = seed % 3 == 0 ? Inflow::sum : Inflow::max;
    Compiled compiled(machine.states, machine.edges, inflow);
    std::vector<Values> lanes(37, machine.start());
    for (int step = 0; step < 30; ++step) {
      const std::vector<Values> before = lanes;
      std::vector<Numbers> strengths(lanes.size());
      for (Numbers& each : strengths) each = machine.strengths();
      compiled.step(lanes, strengths);
      for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const Values plain = PlainStep(machine.edges, before[lane])(inflow, strengths[lane]);
        REQUIRE(is_sound(lanes[lane], machine.edges));
        REQUIRE(near(lanes[lane].activities, plain.activities));
        REQUIRE(near(lanes[lane].ledgers, plain.ledgers));
      }
      test::for_each_simd_target(
          [&](const char*) { REQUIRE(compiled(before.back(), strengths.back()) == lanes.back()); });
    }
  }
}

TEST_CASE("under max, a machine without cycles settles when its strengths are constant") {
  for (std::uint32_t seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    RandomMachine machine(seed, false);
    Compiled step(machine.states, machine.edges);
    Values values = machine.start();
    for (int i = 0; i < 5; ++i) values = step(values, machine.strengths());
    const Numbers constant = machine.strengths();
    values = step(values, constant, 500);
    for (const int more : {1, 20})
      REQUIRE(near(step(values, constant, more).activities, values.activities));
  }
}

TEST_CASE("however long a borrower has wavered, it gives everything back") {
  Compiled step(4, {{0, 3, true}, {1, 3, true}, {2, 3, true}});
  Values values{{0.2F, 0.3F, 0.5F, 0}, {0, 0, 0}};
  std::mt19937 random(1);
  for (int i = 0; i < 20'000; ++i)
    values = step(values, Numbers(3, 0.3F + static_cast<float>(random() % 1000) / 2000));
  CHECK(step(values, {0, 0, 0}, 2).activities[3] == 0);
}

TEST_CASE("the most active state leads, and a tie keeps the leader") {
  Compiled step(3, {});
  CHECK(step({{0.2F, 0.3F, 0.5F}, {}, 0}, {}).leader == 2);
  CHECK(step({{0.4F, 0.2F, 0.4F}, {}, 2}, {}).leader == 2);
  CHECK(step({{0.4F, 0.2F, 0.4F}, {}, 0}, {}).leader == 0);
  CHECK(step({{0.2F, 0.4F, 0.4F}, {}, 0}, {}).leader == 1);
  CHECK(step({{0, 0, 0}, {}, -1}, {}) == Values{{0, 0, 0}, {}, -1});
}

}  // namespace
}  // namespace fuzzysim::machine
