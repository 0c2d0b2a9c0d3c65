#include <limits>
#include <tuple>
#include "sim/candidates.hpp"
#include "sim/places.hpp"

namespace fuzzysim::sim {
namespace {

/// The highest score wins, then the shortest distance, then the lowest id or cell.
class Winner {
 public:
  void offer(const Run& run, const Selection& selection, Address candidate, float score,
             float squared) {
    const bool of_cells = selection.is_of_cells();
    const std::uint64_t order = of_cells ? candidate.row : run.state.id(candidate);
    if (found() && std::tuple(-score, squared, order) >= std::tuple(-score_, squared_, order_))
      return;
    if (!of_cells && !has_slot(run, selection, candidate)) return;
    score_ = score;
    squared_ = squared;
    order_ = order;
    number_ =
        of_cells ? candidate.row + 1 : static_cast<std::uint32_t>(run.state.handle(candidate));
  }
  bool found() const { return number_ != 0; }
  float squared() const { return squared_; }
  /// Its handle, or its cell's index and 1; or else 0.
  std::uint32_t number() const { return number_; }

 private:
  float score_ = 0;
  float squared_ = 0;
  std::uint64_t order_ = 0;
  std::uint32_t number_ = 0;
};

class Picker {
 public:
  Picker(Run& run, Worker& worker, const Query& query)
      : run_(run),
        worker_(worker),
        query_(query),
        selection_(run.model.selections[query.request.index]) {}

  void pick(expr::Results out) {
    if (!selection_.is_same_for_all()) {
      for (const Selection::Member& member : selection_.members) search(member);
    }
    for (std::size_t lane = 0; lane < query_.askers.count; ++lane) {
      std::uint32_t number = winners_[lane].number();
      if (selection_.is_same_for_all() && is_asked(query_, lane)) number = best_of_all();
      out[0][lane] = static_cast<float>(number);
      if (selection_.is_of_cells()) {
        const Point at =
            number == 0 ? Point{model::nowhere, model::nowhere} : centre_of_cell(number - 1);
        out[0][lane] = at.x;
        out[1][lane] = at.y;
      }
      if (is_undefined(query_, lane)) out[0][lane] = std::numeric_limits<float>::quiet_NaN();
    }
  }

 private:
  Point centre_of_cell(Row cell) const {
    return selection_.grid.centre(selection_.grid.cell_of(cell));
  }

  std::uint32_t best_of_all() {
    return static_cast<std::uint32_t>(
        run_.totals[query_.request.index].get(run_.epoch(), [&](double& number) {
          Winner winner;
          for (const Selection::Member& member : selection_.members) {
            for_each_passer(run_, worker_, selection_, member, [&](Row row, float score) {
              winner.offer(run_, selection_, {member.kind, row}, score, 0);
            });
          }
          number = winner.number();
        }));
  }

  void offer(std::size_t lane, Address candidate, float squared, float score) {
    Winner& winner = winners_[lane];
    if (selection_.reduce == Reduce::best)
      return winner.offer(run_, selection_, candidate, score, selection_.bounded ? squared : 0);
    if (winner.found() && squared > winner.squared()) return;
    if (selection_.needs_path && !query_.request.by_world &&
        run_.kind(query_.askers.kind).is_agent()) {
      const Reach reach(run_, query_.askers.address(lane));
      if (selection_.is_of_cells() ? !reach.includes(centre_of_cell(candidate.row))
                                   : !reach.includes(candidate))
        return;
    }
    winner.offer(run_, selection_, candidate, 0, squared);
  }

  // The nearest cell is looked for in ever wider rings, and anything else in one.
  void search(const Selection::Member& member) {
    constexpr float everywhere = std::numeric_limits<float>::infinity();
    Pairs pairs(run_, worker_, query_, member,
                [&](std::size_t lane, Row row, float squared, float score) {
                  offer(lane, {member.kind, row}, squared, score);
                });
    const bool in_rings = selection_.reduce == Reduce::nearest && selection_.is_of_cells();
    float searched = -1;
    float radius = in_rings ? 2 * selection_.grid.cell : everywhere;
    for (bool anyone = true; anyone && searched < everywhere; radius *= 2) {
      if (radius > run_.model.size.x + run_.model.size.y) radius = everywhere;
      anyone = false;
      for (std::size_t lane = 0; lane < query_.askers.count; ++lane) {
        if (!is_asked(query_, lane) ||
            (searched >= 0 && (winners_[lane].found() || radius_of(query_, lane) <= searched)))
          continue;
        anyone = true;
        for_each_candidate(run_, query_, member.kind, lane,
                           std::min(radius, radius_of(query_, lane)), [&](Row row, float squared) {
                             if (searched < 0 || squared > searched * searched)
                               pairs.add(lane, row, squared);
                           });
      }
      pairs.flush();
      searched = radius;
    }
  }

  Run& run_;
  Worker& worker_;
  const Query& query_;
  const Selection& selection_;
  PerLane<Winner> winners_;
};

}  // namespace

void pick(Run& run, Worker& worker, const Query& query, expr::Results out) {
  Picker(run, worker, query).pick(out);
}

}  // namespace fuzzysim::sim
