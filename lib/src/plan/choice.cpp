#include "plan/choice.hpp"

namespace fuzzysim::plan {
namespace {

using expr::Id;
using expr::Op;

/// The running best of options offered in order.
class Contest {
 public:
  enum class Prefer : std::uint8_t { highest, lowest };

  Contest(expr::Builder& code, Prefer prefer, Id current)
      : code_(code), prefer_(prefer), current_(current), none_(code.constant(0)) {}

  /// Returns where the option takes the lead.
  Id offer(const Option& option) {
    const Id better = prefer_ == Prefer::highest ? code_.op(Op::less, value_, option.value)
                                                 : code_.op(Op::less, option.value, value_);
    const Id tied = code_.op(Op::equal, option.value, value_);
    const Id stays = code_.both(tied, code_.equals(current_, option.code));
    const Id beats = code_.either(better, stays);
    const Id leads = code_.both(option.available, code_.either(code_.negation(found_), beats));
    value_ = code_.select(leads, option.value, value_);
    winner_ = code_.select(leads, code_.constant(option.code), winner_);
    found_ = code_.either(found_, option.available);
    return leads;
  }

  Id found() const { return found_; }
  Id winner() const { return winner_; }

 private:
  expr::Builder& code_;
  Prefer prefer_;
  Id current_;
  Id none_;
  Id found_ = none_;
  Id winner_ = none_;
  Id value_ = none_;
};

}  // namespace

Choice choose(expr::Builder& code, std::span<const GoalOption> goals,
              std::span<const Option> actions, Choice current) {
  Contest among_goals(code, Contest::Prefer::highest, current.goal);
  Id action = code.constant(0);
  for (const GoalOption& goal : goals) {
    Contest among_actions(code, Contest::Prefer::lowest, current.action);
    for (const std::size_t index : goal.actions) among_actions.offer(actions[index]);
    Option served = goal.option;
    served.available = code.both(served.available, among_actions.found());
    action = code.select(among_goals.offer(served), among_actions.winner(), action);
  }
  return {among_goals.winner(), action};
}

}  // namespace fuzzysim::plan
