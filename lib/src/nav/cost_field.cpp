#include "nav/cost_field.hpp"

#include <algorithm>

namespace fuzzysim::nav {
namespace {

constexpr Cost unreached = ~Cost{1};
constexpr std::size_t most_settled = std::size_t{1} << 25;
constexpr std::array<Move, 8> all_moves = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr auto is_dearer = [](const auto& a, const auto& b) { return a.estimate > b.estimate; };

}  // namespace

void CostField::open(const BitGrid& open_cells, const CostMap& costs, Cell goal,
                     std::optional<Cell> aim) {
  open_ = &open_cells;
  costs_ = &costs;
  aim_ = aim;
  for (const std::size_t page : used_) numbers_[page] = 0;
  page_grid_ = {(open_cells.cols() + page_side - 1) / page_side,
                (open_cells.rows() + page_side - 1) / page_side};
  numbers_.resize(page_grid_.size());
  used_.clear();
  heap_.clear();
  settled_ = 0;
  offer(goal, 0);
}

Cost CostField::entry(Cell cell) const {
  const std::uint32_t number = numbers_[page_of(cell)];
  return number == 0 ? unreached
                     : pages_[number - 1][cell.row % page_side * page_side + cell.col % page_side];
}

Cost& CostField::own_entry(Cell cell) {
  std::uint32_t& number = numbers_[page_of(cell)];
  if (number == 0) {
    used_.push_back(page_of(cell));
    number = static_cast<std::uint32_t>(used_.size());
    if (pages_.size() < number) pages_.emplace_back();
    pages_[number - 1].fill(unreached);
  }
  return pages_[number - 1][cell.row % page_side * page_side + cell.col % page_side];
}

void CostField::offer(Cell cell, Cost cost) {
  Cost& known = own_entry(cell);
  if (known >> 1 <= cost) return;
  known = cost << 1;
  if (aim_) {
    const auto across = static_cast<Cost>(std::abs(cell.col - aim_->col));
    const auto along = static_cast<Cost>(std::abs(cell.row - aim_->row));
    cost += (std::max(across, along) * straight + std::min(across, along) * (diagonal - straight)) *
            2 * costs_->least();
  }
  heap_.push_back({cost, cell});
  std::push_heap(heap_.begin(), heap_.end(), is_dearer);
}

bool CostField::can_move(Cell from, Move move) const {
  return move.is_diagonal() ? can_step_diagonally(*open_, from, move)
                            : open_->test(moved(from, move));
}

Cost CostField::cost_of(Cell from, Move move) const {
  return (Cost{costs_->at(from)} + costs_->at(moved(from, move))) *
         (move.is_diagonal() ? diagonal : straight);
}

void CostField::expand_cheapest() {
  std::pop_heap(heap_.begin(), heap_.end(), is_dearer);
  const Cell cell = heap_.back().cell;
  heap_.pop_back();
  Cost& known = own_entry(cell);
  if (known % 2 == 1) return;
  const Cost cost = ++known >> 1;
  ++settled_;
  for (const Move move : all_moves) {
    if (can_move(cell, move)) offer(moved(cell, move), cost + cost_of(cell, move));
  }
}

bool CostField::reach(Cell start) {
  while (entry(start) % 2 == 0) {
    if (heap_.empty() || settled_ >= most_settled) return false;
    expand_cheapest();
  }
  // Every cheapest path must be final, so that the choice among them is that of a whole field.
  while (aim_ && !heap_.empty() && heap_.front().estimate <= cost_from(start)) expand_cheapest();
  return true;
}

Move CostField::move_from(Cell cell, Move last) const {
  const Cost cost = cost_from(cell);
  const auto is_cheapest = [&](Move move) {
    return can_move(cell, move) && cost_from(moved(cell, move)) + cost_of(cell, move) == cost;
  };
  if (last != Move{} && is_cheapest(last)) return last;
  return *std::find_if(all_moves.begin(), all_moves.end(), is_cheapest);
}

}  // namespace fuzzysim::nav
