#include <limits>

#include "sim/candidates.hpp"

namespace fuzzysim::sim {
namespace {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

class Tally {
 public:
  void add(Reduce reduce, float value) {
    if (reduce == Reduce::sum || reduce == Reduce::mean) {
      value_ += value;
    } else if (count_ == 0 || (reduce == Reduce::min ? value < value_ : value > value_)) {
      value_ = value;
    }
    ++count_;
  }
  double result(Reduce reduce) const {
    if (reduce == Reduce::count) return count_;
    if (reduce != Reduce::sum && count_ == 0) return undefined;
    return reduce == Reduce::mean ? value_ / count_ : value_;
  }

 private:
  double value_ = 0;
  std::uint32_t count_ = 0;
};

}  // namespace

PerLane<double> reduce_around(Run& run, Worker& worker, const Query& query) {
  const Selection& selection = run.model.selections[query.request.index];
  PerLane<Tally> tallies;
  for (const Selection::Member& member : selection.members) {
    const KindId kind = member.kind;
    Pairs pairs(run, worker, query, member, [&](std::size_t lane, Row, float, float value) {
      tallies[lane].add(selection.reduce, value);
    });
    for (std::size_t lane = 0; lane < query.askers.count; ++lane) {
      if (!is_asked(query, lane)) continue;
      const Row own = selection.bounded ? own_row(query, kind, lane) : Address::no_row;
      run.index_of(kind).for_each_within(centre_of(query, lane), radius_of(query, lane),
                                         [&](Row row, float squared) {
                                           if (row != own) pairs.add(lane, row, squared);
                                         });
    }
    pairs.flush();
  }
  PerLane<double> results{};
  for (std::size_t lane = 0; lane < query.askers.count; ++lane) {
    if (!(query.arguments[0][lane] > 0)) continue;
    results[lane] = is_undefined(query, lane) ? undefined : tallies[lane].result(selection.reduce);
  }
  return results;
}

double reduce_all(Run& run, Worker& worker, std::uint32_t selection_number) {
  const Selection& selection = run.model.selections[selection_number];
  if (!selection.filtered && selection.reduce == Reduce::count) {
    double count = 0;
    for (const Selection::Member& member : selection.members)
      count += run.state[member.kind].size();
    return count;
  }
  return run.totals[selection_number].get(run.epoch(), [&](double& total) {
    Tally tally;
    for (const Selection::Member& member : selection.members) {
      for_each_passer(run, worker, member,
                      [&](Row, float value) { tally.add(selection.reduce, value); });
    }
    total = tally.result(selection.reduce);
  });
}

}  // namespace fuzzysim::sim
