#include "sim/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "sim/places.hpp"

namespace fuzzysim::sim {
namespace {

using model::Reduce;
using model::Selection;

template <class T>
using PerLane = std::array<T, expr::block_size>;

constexpr std::size_t first_capture = 4;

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
    return reduce == Reduce::mean && count_ > 0 ? value_ / count_ : value_;
  }

 private:
  double value_ = 0;
  std::uint32_t count_ = 0;
};

/// Calls `visit(row, value)` for each of a kind that passes a selection without captures.
template <class Visit>
void for_each_passer(Run& run, Worker& worker, const Selection& selection, KindId kind,
                     Visit visit) {
  const Row size = run.state[kind].size();
  for (Row first = 0; first < size; first += expr::block_size) {
    Lanes lanes(Chunk{kind, first, std::min<Row>(expr::block_size, size - first)});
    lanes.are_candidates = true;
    const Outputs outputs(run, worker, selection.program, lanes);
    const float* values = outputs[selection.program.outputs.size() - 1];
    for (std::size_t i = 0; i < lanes.count; ++i) {
      if (outputs[0][i] > 0) visit(lanes.row(i), values[i]);
    }
  }
}

/// A query's askers, each with candidates of one kind. Pairs are tested a block at a time, whoever
/// asked, and `on_pass(lane, row, squared distance, value)` hears of those that pass.
template <class OnPass>
class Pairs {
 public:
  Pairs(Run& run, Worker& worker, const Query& query, KindId kind, OnPass on_pass)
      : run_(run),
        worker_(worker),
        query_(query),
        selection_(run.model.selections[query.request.index]),
        kind_(kind),
        on_pass_(on_pass) {
    if (worker.query_depth == worker.captures.size()) worker.captures.emplace_back();
    captures_ = &worker.captures[worker.query_depth++];
    if (captures_->registers.size() < selection_.capture_count)
      captures_->registers.resize(selection_.capture_count);
  }
  Pairs(const Pairs&) = delete;
  Pairs& operator=(const Pairs&) = delete;
  ~Pairs() { --worker_.query_depth; }

  void add(std::size_t lane, Row row, float squared) {
    if (!selection_.filtered && selection_.reduce == Reduce::count)
      return on_pass_(lane, row, squared, 0.0F);
    lanes_[count_] = static_cast<std::uint16_t>(lane);
    rows_[count_] = row;
    squared_[count_] = squared;
    if (++count_ == expr::block_size) flush();
  }

  void flush() {
    if (count_ == 0) return;
    captures_->arguments.clear();
    for (std::size_t c = 0; c < selection_.capture_count; ++c) {
      float* column = captures_->registers[c].lanes.data();
      for (std::size_t i = 0; i < count_; ++i)
        column[i] = query_.arguments[first_capture + c][lanes_[i]];
      captures_->arguments.push_back(column);
    }
    Lanes candidates(kind_, std::span(rows_).first(count_));
    candidates.are_candidates = true;
    const Outputs outputs(run_, worker_, selection_.program, candidates, captures_->arguments);
    const float* passes = outputs[0];
    const float* values = outputs[selection_.program.outputs.size() - 1];
    for (std::size_t i = 0; i < count_; ++i) {
      if (passes[i] > 0) on_pass_(lanes_[i], rows_[i], squared_[i], values[i]);
    }
    count_ = 0;
  }

 private:
  Run& run_;
  Worker& worker_;
  const Query& query_;
  const Selection& selection_;
  KindId kind_;
  OnPass on_pass_;
  expr::Frame* captures_;
  std::size_t count_ = 0;
  PerLane<std::uint16_t> lanes_;
  PerLane<Row> rows_;
  PerLane<float> squared_;
};

Point centre_of(const Query& query, std::size_t lane) {
  return {query.arguments[1][lane], query.arguments[2][lane]};
}
float radius_of(const Query& query, std::size_t lane) { return query.arguments[3][lane]; }
bool is_undefined(const Query& query, std::size_t lane) {
  const Point centre = centre_of(query, lane);
  return std::isnan(centre.x) || std::isnan(centre.y) || std::isnan(radius_of(query, lane));
}
bool is_asked(const Query& query, std::size_t lane) {
  return query.arguments[0][lane] > 0 && !model::is_nowhere(centre_of(query, lane)) &&
         !is_undefined(query, lane);
}
/// The asker's own row among the candidates of `kind`, if it is one of them.
Row own_row(const Query& query, KindId kind, std::size_t lane) {
  return kind == query.askers.kind && !query.request.by_world ? query.askers.row(lane)
                                                              : Address::no_row;
}

class NearestSearch {
 public:
  NearestSearch(Run& run, Worker& worker, const Query& query, float* out)
      : run_(run),
        worker_(worker),
        query_(query),
        selection_(run.model.selections[query.request.index]),
        out_(out) {}

  void search() {
    for (std::size_t lane = 0; lane < query_.askers.count; ++lane) {
      out_[lane] = is_undefined(query_, lane) ? std::numeric_limits<float>::quiet_NaN() : 0;
      best_squared_[lane] = std::numeric_limits<float>::infinity();
    }
    for (std::size_t i = 0; i < selection_.kinds.size(); ++i) {
      open_count_ = 0;
      for (std::size_t lane = 0; lane < query_.askers.count; ++lane) {
        if (is_asked(query_, lane)) open_[open_count_++] = static_cast<std::uint16_t>(lane);
      }
      if (open_count_ > 0 && run_.state[selection_.kinds[i]].size() > 0) search_kind(i);
    }
  }

 private:
  bool has_slot(KindId kind, Row row) const {
    return !selection_.needs_slot || run_.kind(kind).slots.empty() ||
           run_.state[kind][FieldId::free_slots][row] > 0;
  }

  bool can_reach(std::size_t lane, Address target) {
    if (query_.request.by_world) return true;
    if (lane != reach_lane_) reach_ = Reach(run_, query_.askers.address(lane));
    reach_lane_ = lane;
    return reach_.includes(target);
  }

  bool beats_best(std::size_t lane, Address candidate, float squared) const {
    if (squared != best_squared_[lane] || out_[lane] == 0) return squared <= best_squared_[lane];
    return run_.state.id(candidate) <
           run_.state.id(run_.state.find(model::decode<Handle>(out_[lane])));
  }

  void offer(std::size_t lane, Address candidate, float squared) {
    if (!beats_best(lane, candidate, squared) || !can_reach(lane, candidate)) return;
    best_squared_[lane] = squared;
    out_[lane] = run_.state[candidate.kind][FieldId::handle][candidate.row];
  }

  // Looks in ever wider rings. When few candidates pass, that would test them all for each asker,
  // so after some rings the search turns to a shared index of those that pass.
  void search_kind(std::size_t kind_number) {
    constexpr int rings_before_index = 3;
    const KindId kind = selection_.kinds[kind_number];
    const nav::PointIndex& index = run_.index_of(kind);
    Pairs pairs(run_, worker_, query_, kind, [&](std::size_t lane, Row row, float squared, float) {
      offer(lane, {kind, row}, squared);
    });
    float searched_squared = -1;
    float radius = index.typical_spacing();
    for (int ring = 0; open_count_ > 0; ++ring, radius *= 2) {
      if (ring == rings_before_index && selection_.capture_count == 0)
        return search_passers(kind_number);
      if (radius > run_.model.size.x + run_.model.size.y)
        radius = std::numeric_limits<float>::infinity();
      for (const std::size_t lane : std::span(open_).first(open_count_)) {
        const Row own = own_row(query_, kind, lane);
        index.for_each_within(centre_of(query_, lane), std::min(radius, radius_of(query_, lane)),
                              [&](Row row, float squared) {
                                if (squared > searched_squared && row != own && has_slot(kind, row))
                                  pairs.add(lane, row, squared);
                              });
      }
      pairs.flush();
      searched_squared = radius * radius;
      const auto settled = [&](std::size_t lane) {
        return best_squared_[lane] <= searched_squared || radius_of(query_, lane) <= radius;
      };
      open_count_ =
          std::remove_if(open_.begin(), open_.begin() + open_count_, settled) - open_.begin();
    }
  }

  void search_passers(std::size_t kind_number) {
    const KindId kind = selection_.kinds[kind_number];
    const Population& population = run_.state[kind];
    const Passers& passers =
        run_.passers[query_.request.index][kind_number].get(run_.epoch(), [&](Passers& list) {
          list.rows.clear();
          list.points.clear();
          for_each_passer(run_, worker_, selection_, kind, [&](Row row, float) {
            if (has_slot(kind, row)) list.rows.push_back(row);
          });
          std::sort(list.rows.begin(), list.rows.end(),
                    [&](Row a, Row b) { return population.ids[a] < population.ids[b]; });
          for (const Row row : list.rows) list.points.push_back(population.position(row));
          list.index.build(list.points, run_.model.size);
        });
    for (const std::size_t lane : std::span(open_).first(open_count_)) {
      const Point centre = centre_of(query_, lane);
      const auto found =
          passers.index.nearest(centre, radius_of(query_, lane), [&](std::uint32_t i) {
            return passers.rows[i] != own_row(query_, kind, lane) &&
                   can_reach(lane, {kind, passers.rows[i]});
          });
      if (found)
        offer(lane, {kind, passers.rows[*found]}, squared_length(passers.points[*found] - centre));
    }
  }

  Run& run_;
  Worker& worker_;
  const Query& query_;
  const Selection& selection_;
  float* out_;
  PerLane<float> best_squared_;
  PerLane<std::uint16_t> open_;  ///< The lanes that are still looking.
  std::size_t open_count_ = 0;
  Reach reach_{run_};
  std::size_t reach_lane_ = expr::block_size;
};

}  // namespace

void find_nearest(Run& run, Worker& worker, const Query& query, float* out) {
  NearestSearch(run, worker, query, out).search();
}

void reduce_around(Run& run, Worker& worker, const Query& query, float* out) {
  const Selection& selection = run.model.selections[query.request.index];
  PerLane<Tally> tallies;
  for (const KindId kind : selection.kinds) {
    Pairs pairs(run, worker, query, kind, [&](std::size_t lane, Row, float, float value) {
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
  for (std::size_t lane = 0; lane < query.askers.count; ++lane) {
    out[lane] = is_undefined(query, lane)
                    ? std::numeric_limits<float>::quiet_NaN()
                    : static_cast<float>(tallies[lane].result(selection.reduce));
  }
}

double reduce_all(Run& run, Worker& worker, std::uint32_t selection_number) {
  const Selection& selection = run.model.selections[selection_number];
  if (!selection.filtered && selection.reduce == Reduce::count) {
    double count = 0;
    for (const KindId kind : selection.kinds) count += run.state[kind].size();
    return count;
  }
  return run.totals[selection_number].get(run.epoch(), [&](double& total) {
    Tally tally;
    for (const KindId kind : selection.kinds) {
      for_each_passer(run, worker, selection, kind,
                      [&](Row, float value) { tally.add(selection.reduce, value); });
    }
    total = tally.result(selection.reduce);
  });
}

}  // namespace fuzzysim::sim
