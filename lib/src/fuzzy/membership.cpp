#include "fuzzy/membership.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "fuzzy/column.hpp"
#include "fuzzy/curve.hpp"
#include "fuzzy/steps.hpp"

namespace fuzzysim::fuzzy {

void membership(const Term& term, const float* x, float* out, std::size_t n) {
  Column xs{};
  Column ys;
  for (std::size_t first = 0; first < n; first += tile_rows) {
    const std::size_t rows = std::min(tile_rows, n - first);
    std::copy_n(x + first, rows, xs.rows.begin());
    ys.rows.fill(membership_start(term));
    for_each_membership_piece(term, [&](const Piece& piece) { apply_piece(piece, xs, ys, rows); });
    for (std::size_t i = 0; i < rows; ++i) {
      const float y = ys.rows[i];
      out[first + i] = std::isnan(xs.rows[i]) ? std::numeric_limits<float>::quiet_NaN() : y;
    }
  }
}

}  // namespace fuzzysim::fuzzy
