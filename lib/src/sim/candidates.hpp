// Testing the candidates of a query.
#pragma once

#include <algorithm>
#include <cmath>

#include "sim/search.hpp"

namespace fuzzysim::sim {

using model::Reduce;
using model::Selection;

inline constexpr std::size_t first_capture = 4;

/// Calls `visit(row, value)` for each of a kind that passes a selection without captures.
template <class Visit>
void for_each_passer(Run& run, Worker& worker, const Selection::Member& member, Visit visit) {
  const auto& [kind, program] = member;
  const Row size = run.state[kind].size();
  for (Row first = 0; first < size; first += expr::block_size) {
    Lanes lanes(Chunk{kind, first, std::min<Row>(expr::block_size, size - first)});
    lanes.are_candidates = true;
    const Outputs outputs(run, worker, program, lanes);
    const float* values = outputs[program.outputs.size() - 1];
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
  Pairs(Run& run, Worker& worker, const Query& query, const Selection::Member& member,
        OnPass on_pass)
      : run_(run),
        worker_(worker),
        query_(query),
        selection_(run.model.selections[query.request.index]),
        member_(member),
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
    Lanes candidates(member_.kind, std::span(rows_).first(count_));
    candidates.are_candidates = true;
    const Outputs outputs(run_, worker_, member_.program, candidates, captures_->arguments);
    const float* passes = outputs[0];
    const float* values = outputs[member_.program.outputs.size() - 1];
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
  const Selection::Member& member_;
  OnPass on_pass_;
  expr::Frame* captures_;
  std::size_t count_ = 0;
  PerLane<std::uint16_t> lanes_;
  PerLane<Row> rows_;
  PerLane<float> squared_;
};

inline Point centre_of(const Query& query, std::size_t lane) {
  return {query.arguments[1][lane], query.arguments[2][lane]};
}
inline float radius_of(const Query& query, std::size_t lane) { return query.arguments[3][lane]; }
inline bool is_undefined(const Query& query, std::size_t lane) {
  const Point centre = centre_of(query, lane);
  return std::isnan(centre.x) || std::isnan(centre.y) || std::isnan(radius_of(query, lane));
}
inline bool is_asked(const Query& query, std::size_t lane) {
  return query.arguments[0][lane] > 0 && !model::is_nowhere(centre_of(query, lane)) &&
         !is_undefined(query, lane);
}
/// The asker's own row among the candidates of `kind`, if it is one of them.
inline Row own_row(const Query& query, KindId kind, std::size_t lane) {
  return kind == query.askers.kind && !query.request.by_world ? query.askers.row(lane)
                                                              : Address::no_row;
}

}  // namespace fuzzysim::sim
