#include "sim/population.hpp"

#include <algorithm>

namespace fuzzysim::sim {
namespace {

/// Visits every array that has one element a row.
template <class Visit>
void for_each_column(Population& population, const model::Kind& kind, Visit visit) {
  visit(population.ids);
  visit(population.keys);
  for (const FieldId field : kind.fields) visit(population[field]);
  if (kind.has_queue) visit(population.queues);
  if (kind.slots_to) visit(population.holders);
  if (!kind.is_agent()) return;
  visit(population.wakes);
  visit(population.minds);
  visit(population.strides);
  visit(population.journeys);
  if (kind.plans) visit(population.agendas);
}

}  // namespace

RegrowthQueue::Entry RegrowthQueue::pop() {
  const Entry entry = entries_[head_++];
  if (2 * head_ > entries_.size()) {
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(head_));
    head_ = 0;
  }
  return entry;
}

void RegrowthQueue::forget_if(FunctionRef<bool(const Entry&)> is_void) {
  entries_.erase(std::remove_if(entries_.begin() + static_cast<std::ptrdiff_t>(head_),
                                entries_.end(), is_void),
                 entries_.end());
}

Population::Population(const model::Kind& kind, std::size_t field_count)
    : fields(field_count),
      slot_words((kind.slots.size() + 63) / 64),
      regrowth(kind.stocks.size()) {}

void Population::grow(const model::Kind& kind, std::size_t count) {
  const std::size_t rows = size() + count;
  for_each_column(*this, kind, [&](auto& column) { column.resize(rows); });
  slot_bits.resize(rows * slot_words);
}

void Population::remove(const model::Kind& kind, Row row) {
  for_each_column(*this, kind, [&](auto& column) {
    std::swap(column[row], column.back());
    column.pop_back();
  });
  for (std::size_t word = 0; word < slot_words; ++word) {
    slot_bits[row * slot_words + word] = slot_bits[size() * slot_words + word];
  }
  slot_bits.resize(size() * slot_words);
}

}  // namespace fuzzysim::sim
