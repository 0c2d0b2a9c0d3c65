#include "machine/fuzzy.hpp"

namespace fuzzysim::machine {
namespace {

using expr::Id;
using expr::Op;

/// Each member is a stage of the step, and they run in this order.
class Flow {
 public:
  Flow(expr::Builder& code, std::span<const Edge> edges, const Levels& before)
      : code_(code), edges_(edges), before_(before), states_(before.activities.size()) {
    for (std::size_t e = 0; e < edges.size(); ++e) {
      states_[edges[e].from].leaving.push_back(e);
      states_[edges[e].to].entering.push_back(e);
      if (!edges[e].two_way) continue;
      states_[edges[e].from].repaid.push_back(e);
      states_[edges[e].to].owing.push_back(e);
    }
  }

  void ask(std::span<const Id> strengths) {
    for (std::size_t e = 0; e < edges_.size(); ++e) {
      const Id held = before_.activities[edges_[e].to];
      const Id strength = code_.known_finite(strengths[e]);
      forward_.push_back(op(Op::max, op(Op::subtract, strength, held), zero_));
      excess_.push_back(op(Op::max, op(Op::subtract, held, strength), zero_));
      back_.push_back(edges_[e].two_way ? op(Op::min, excess_[e], before_.ledgers[e]) : zero_);
    }
    shortfall_ = forward_;
  }

  void limit_to_sources() {
    for (std::size_t s = 0; s < states_.size(); ++s) {
      const Links& links = states_[s];
      const Id asked = plus(total(forward_, links.leaving), total(back_, links.owing));
      const Id share = share_within(asked, before_.activities[s]);
      scale(forward_, links.leaving, share);
      scale(back_, links.owing, share);
    }
  }

  void limit_to_largest_gaps() {
    for (const Links& links : states_) {
      limit_to_largest(forward_, shortfall_, links.entering);
      limit_to_largest(back_, excess_, links.owing);
    }
  }

  Levels move() {
    Levels after = before_;
    for (std::size_t s = 0; s < states_.size(); ++s) {
      const Links& links = states_[s];
      const Id passed = total(forward_, links.leaving);
      const Id rest = minus(before_.activities[s], total(back_, links.owing));
      const Id gained = plus(total(forward_, links.entering), total(back_, links.repaid));
      after.activities[s] = plus(minus(rest, passed), gained);
      for (const std::size_t e : links.owing) {
        Id ledger = minus(before_.ledgers[e], back_[e]);
        if (passed != zero_) {
          const Id share =
              code_.select(op(Op::less, passed, rest), code_.op(Op::divide, passed, rest),
                           code_.is_positive(passed));
          ledger = op(Op::multiply, ledger, minus(one_, code_.known_finite(share)));
        }
        after.ledgers[e] = plus(ledger, forward_[e]);
      }
    }
    return after;
  }

  void tidy(Levels& levels) {
    Id sum = zero_;
    for (Id& activity : levels.activities) {
      activity = code_.select(op(Op::less, activity, least_), zero_, activity);
      sum = plus(sum, activity);
    }
    sum = code_.select(code_.is_positive(sum), sum, one_);
    for (std::size_t s = 0; s < states_.size(); ++s) {
      const Id activity = levels.activities[s] = op(Op::divide, levels.activities[s], sum);
      const Id owed = total(levels.ledgers, states_[s].owing);
      // Ledgers that are within rounding of the activity are made to match it. Otherwise a residue
      // that no transition can take back would build up.
      const Id near =
          code_.both(op(Op::less, minus(activity, owed), least_), op(Op::less, tiny_, owed));
      const Id share = code_.select(near, code_.op(Op::divide, activity, owed), one_);
      scale(levels.ledgers, states_[s].owing, code_.known_finite(share));
      for (const std::size_t e : states_[s].owing)
        levels.ledgers[e] = op(Op::min, levels.ledgers[e], activity);
    }
  }

 private:
  using Edges = std::vector<std::size_t>;
  struct Links {
    Edges leaving;
    Edges entering;
    Edges repaid;  ///< Those that leave and are two-way.
    Edges owing;   ///< Those that enter and are two-way.
  };

  Id op(Op operation, Id a, Id b) { return code_.known_finite(code_.op(operation, a, b)); }
  Id minus(Id a, Id b) { return b == zero_ ? a : op(Op::subtract, a, b); }
  Id plus(Id a, Id b) {
    if (a == zero_ || b == zero_) return a == zero_ ? b : a;
    return op(Op::add, a, b);
  }

  Id total(const std::vector<Id>& amounts, const Edges& chosen) {
    Id sum = zero_;
    for (const std::size_t e : chosen) sum = plus(sum, amounts[e]);
    return sum;
  }

  void scale(std::vector<Id>& amounts, const Edges& chosen, Id share) {
    for (const std::size_t e : chosen) amounts[e] = op(Op::multiply, amounts[e], share);
  }

  Id share_within(Id asked, Id most) {
    return code_.known_finite(
        code_.select(op(Op::less, most, asked), code_.op(Op::divide, most, asked), one_));
  }

  void limit_to_largest(std::vector<Id>& amounts, const std::vector<Id>& gaps,
                        const Edges& chosen) {
    if (chosen.size() < 2) return;
    Id largest = zero_;
    for (const std::size_t e : chosen)
      largest = op(Op::max, largest, code_.select(code_.is_positive(amounts[e]), gaps[e], zero_));
    scale(amounts, chosen, share_within(total(amounts, chosen), largest));
  }

  expr::Builder& code_;
  std::span<const Edge> edges_;
  const Levels& before_;
  std::vector<Links> states_;
  Id zero_ = code_.constant(0);
  Id one_ = code_.constant(1);
  Id least_ = code_.constant(least_activity);
  Id tiny_ = code_.constant(1e-12);

  // By edge.
  std::vector<Id> shortfall_;  ///< How far the target is below the strength,
  std::vector<Id> excess_;     ///< and how far above.
  std::vector<Id> forward_;
  std::vector<Id> back_;
};

}  // namespace

Levels flow(expr::Builder& code, std::span<const Edge> edges, Inflow inflow, const Levels& before,
            std::span<const Id> strengths) {
  Flow step(code, edges, before);
  step.ask(strengths);
  step.limit_to_sources();
  if (inflow == Inflow::max) step.limit_to_largest_gaps();
  Levels after = step.move();
  step.tidy(after);
  return after;
}

Id leading_state(expr::Builder& code, std::span<const Id> activities, Id leader,
                 std::size_t first) {
  const auto number = [&](std::size_t state) {
    return code.constant(static_cast<double>(first + state));
  };
  Id most = code.constant(0);
  for (std::size_t s = 0; s < activities.size(); ++s)
    most = code.select(code.op(Op::equal, leader, number(s)), activities[s], most);
  for (std::size_t s = 0; s < activities.size(); ++s) {
    leader = code.select(code.op(Op::less, most, activities[s]), number(s), leader);
    most = code.op(Op::max, most, activities[s]);
  }
  return leader;
}

}  // namespace fuzzysim::machine
