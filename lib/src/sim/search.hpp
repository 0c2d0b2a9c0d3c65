// Queries over entities.
#pragma once

#include <array>

#include "sim/host.hpp"

namespace fuzzysim::sim {

template <class T>
using PerLane = std::array<T, expr::block_size>;

/// A request of Ask::nearest, Ask::pick or Ask::around, with its arguments.
struct Query {
  const model::Request& request;
  const Lanes& askers;
  expr::Arguments arguments;
};

/// Handles. An asker never finds itself, nor what it cannot walk to; a tie goes to the lowest id.
void find_nearest(Run& run, Worker& worker, const Query& query, float* out);
/// The best of any selection, or the nearest over links or cells: handles, or else x and y.
void pick(Run& run, Worker& worker, const Query& query, expr::Results out);
PerLane<double> reduce_around(Run& run, Worker& worker, const Query& query);
/// For a selection that is the same whoever asks.
double reduce_all(Run& run, Worker& worker, std::uint32_t selection);

}  // namespace fuzzysim::sim
