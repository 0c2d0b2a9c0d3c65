#include "sim/stocks.hpp"

#include <algorithm>
#include <cmath>

namespace fuzzysim::sim {
namespace {

using model::Stock;
using Way = model::step::Transfer::Way;

void watch_for_regrowth(Run& run, Address holder, const Stock& stock) {
  if (stock.regrow_after == 0 || run.state.value(holder, stock.field) > 0) return;
  run.state.value(holder, stock.times_emptied) += 1;
  Population& population = run.state[holder.kind];
  population.regrowth[&stock - run.kind(holder.kind).stocks.data()].push(
      {population.ids[holder.row], population.handle(holder.row),
       run.state.tick + stock.regrow_after});
}

void remove(Run& run, Address holder, const Stock& stock, float amount) {
  run.state.value(holder, stock.field) -= amount;
  watch_for_regrowth(run, holder, stock);
}

/// One stock's way from a giver to a receiver. Either may be no one: then it is made, or used up.
class Flow {
 public:
  Flow(Run& run, Address from, Address to, FieldId field)
      : run_(run),
        from_(from),
        to_(to),
        source_(from.alive() ? run.kind(from.kind).stock(field) : nullptr),
        sink_(to.alive() ? run.kind(to.kind).stock(field) : nullptr) {}

  float available() const {
    if (!from_.alive()) return model::max_whole;
    return source_ ? run_.state.value(from_, source_->field) : 0;
  }
  float room() const {
    if (!to_.alive()) return model::max_whole;
    return sink_ ? sink_->capacity - run_.state.value(to_, sink_->field) : 0;
  }
  void move(float amount) {
    if (sink_) run_.state.value(to_, sink_->field) += amount;
    if (source_) remove(run_, from_, *source_, amount);
  }

 private:
  Run& run_;
  Address from_;
  Address to_;
  const Stock* source_;
  const Stock* sink_;
};

}  // namespace

Failure transfer(Run& run, Address by, Handle partner, const model::step::Transfer& step,
                 const float* amounts) {
  constexpr std::array<std::string_view, 4> event_by_way = {"take", "give", "produce", "consume"};
  const bool has_partner = step.way == Way::take || step.way == Way::give;
  const Address other = has_partner ? run.state.find(partner) : Address{};
  if (has_partner && !other.alive()) return failure::no_target;
  const auto way_of = [&](std::size_t i) {
    return step.amounts[i].is_price ? Way::consume : step.way;
  };
  const auto flow_of = [&](std::size_t i) {
    const bool gains = way_of(i) == Way::take || way_of(i) == Way::produce;
    return Flow(run, gains ? other : by, gains ? by : other, step.amounts[i].stock);
  };
  const auto amount_of = [&](std::size_t i, const Flow& flow) {
    return step.amounts[i].all ? std::min(flow.available(), flow.room()) : std::floor(amounts[i]);
  };

  for (std::size_t i = 0; i < step.amounts.size(); ++i) {
    const Flow flow = flow_of(i);
    if (amount_of(i, flow) > flow.available()) return failure::too_little;
    if (amount_of(i, flow) > flow.room()) return failure::no_room;
  }
  for (std::size_t i = 0; i < step.amounts.size(); ++i) {
    Flow flow = flow_of(i);
    const float amount = amount_of(i, flow);
    if (amount <= 0) continue;
    flow.move(amount);
    run.emit(run.main_worker(), by,
             {event_by_way[model::index(way_of(i))], run.model.label(step.amounts[i].name), amount,
              has_partner ? run.state.id(other) : 0});
  }
  return std::nullopt;
}

void destroy_stock(Run& run, Address holder, const Stock& stock, float amount,
                   std::string_view event) {
  amount = std::min(amount, run.state.value(holder, stock.field));
  if (amount <= 0) return;
  remove(run, holder, stock, amount);
  run.emit(run.main_worker(), holder, {event, run.model.label(stock.name), amount});
}

void open_stocks(Run& run, Address holder) {
  for (const Stock& stock : run.kind(holder.kind).stocks) {
    const float amount = run.state.value(holder, stock.field);
    if (amount > 0)
      run.emit(run.main_worker(), holder, {"produce", run.model.label(stock.name), amount});
    watch_for_regrowth(run, holder, stock);
  }
}

void regrow(Run& run) {
  State& state = run.state;
  for (std::size_t kind = 0; kind < state.populations.size(); ++kind) {
    const std::vector<Stock>& stocks = run.model.kinds[kind].stocks;
    for (std::size_t i = 0; i < stocks.size(); ++i) {
      RegrowthQueue& queue = state.populations[kind].regrowth[i];
      while (queue.is_due(state.tick)) {
        const RegrowthQueue::Entry entry = queue.pop();
        const Address holder = state.find(entry.handle);
        if (!holder.alive() || state.id(holder) != entry.id) continue;
        if (--state.value(holder, stocks[i].times_emptied) > 0) continue;
        const float growth = stocks[i].regrow_to - state.value(holder, stocks[i].field);
        if (growth <= 0) continue;
        state.value(holder, stocks[i].field) += growth;
        run.emit(run.main_worker(), holder, {"regrow", run.model.label(stocks[i].name), growth});
      }
    }
  }
}

}  // namespace fuzzysim::sim
