#include "sim/signals.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <tuple>

namespace fuzzysim::sim {

Failure post(Run& run, Address by, const model::Step& whole, const float* values) {
  using model::step::Send;
  const auto& step = std::get<Send>(whole.what);
  constexpr std::size_t most_deliveries = 20'000'000;
  State& state = run.state;
  Mail& mail = state.mail;
  const model::Signal& signal = run.model.signals[step.signal];
  const Address one = state.find(model::decode<Handle>(values[Send::entity]));
  const Point centre{values[Send::x], values[Send::y]};
  const float radius = values[Send::radius];
  if (step.link || step.kinds.any() ? model::is_nowhere(centre) : !one.alive())
    return failure::no_target;

  const std::size_t before = mail.deliveries.size();
  const auto address_to = [&](Address receiver) {
    if (run.kind(receiver.kind).hears(step.signal))
      mail.deliveries.push_back(
          {state.handle(receiver), static_cast<std::uint32_t>(mail.letters.size())});
  };
  if (one.alive()) address_to(one);
  for (const Links::Link link : step.link ? state.links[*step.link].from(state.handle(by))
                                          : std::span<const Links::Link>()) {
    if (length(state.position(state.find(link.other)) - centre) <= radius)
      address_to(state.find(link.other));
  }
  for (std::size_t i = 0; i < run.model.kinds.size(); ++i) {
    const auto kind = static_cast<KindId>(i);
    if (!step.kinds[i] || !run.kind(kind).hears(step.signal)) continue;
    run.index_of(kind).for_each_within(centre, radius, [&](Row row, float) {
      if (kind != by.kind || row != by.row) address_to({kind, row});
    });
  }
  const std::size_t count = mail.deliveries.size() - before;
  run.emit(run.main_worker(), by,
           {"send", run.model.label(signal.name), static_cast<float>(count),
            one.alive() ? state.id(one) : 0});
  if (count == 0) return std::nullopt;
  if (mail.deliveries.size() > most_deliveries) {
    run.stop(
        whole.site,
        fmt::format("this passes the limit of {} signals to be heard in one tick", most_deliveries),
        "send it less often, or 'within' a shorter distance");
  }
  mail.letters.push_back({step.signal, static_cast<std::uint32_t>(mail.values.size())});
  mail.values.push_back(model::encode(state.handle(by)));
  mail.values.insert(mail.values.end(), values + Send::first_input,
                     values + Send::first_input + signal.fields.size() - 1);
  return std::nullopt;
}

void clear_mail_of_the_dead(Run& run) {
  Mail& mail = run.state.mail;
  std::erase_if(mail.deliveries,
                [&](Mail::Delivery delivery) { return !run.state.find(delivery.to).alive(); });
  for (const Mail::Letter letter : mail.letters) {
    for (const std::uint32_t reference : run.model.signals[letter.signal].references) {
      float& value = mail.values[letter.first_value + reference];
      if (!run.state.find(model::decode<Handle>(value)).alive()) value = 0;
    }
  }
}

void Hearing::step(Run& run, Settler& settler) {
  if (run.state.mail.letters.empty()) return;
  std::swap(mail_, run.state.mail);
  counts_.resize(run.state.addresses.size());
  turns_.clear();
  for (const Mail::Delivery delivery : mail_.deliveries)
    turns_.push_back({counts_[index(delivery.to)]++, delivery});
  for (const Mail::Delivery delivery : mail_.deliveries) counts_[index(delivery.to)] = 0;
  std::sort(turns_.begin(), turns_.end(), [](const Turn& a, const Turn& b) {
    return std::tie(a.round, a.delivery.to) < std::tie(b.round, b.delivery.to);
  });
  for (auto first = turns_.begin(); first != turns_.end();) {
    const auto last = std::find_if(first, turns_.end(),
                                   [&](const Turn& turn) { return turn.round != first->round; });
    hear(run, settler, {first, last});
    first = last;
  }
  mail_.letters.clear();
  mail_.values.clear();
  mail_.deliveries.clear();
}

// Each round draws under other keys, or else whoever ignores one signal by chance would ignore all.
void Hearing::hear(Run& run, Settler& settler, std::span<const Turn> round) {
  const auto for_each_hearer = [&](auto visit) {
    for (const Turn& turn : round) {
      const Mail::Letter letter = mail_.letters[turn.delivery.letter];
      const Address at = run.state.find(turn.delivery.to);
      if (!run.kind(at.kind).hears(letter.signal)) continue;
      EntityKey& key = run.state[at.kind].keys[at.row];
      key = EntityKey{static_cast<std::uint64_t>(key) ^ (turn.round * 0x9E3779B97F4A7C15U)};
      visit(at, letter, run.model.signals[letter.signal].fields);
    }
  };
  starts_.clear();
  for_each_hearer([&](Address at, Mail::Letter letter, const std::vector<FieldId>& fields) {
    for (std::size_t i = 0; i < fields.size(); ++i)
      run.state.value(at, fields[i]) = mail_.values[letter.first_value + i];
    for (const auto& [signal, start] : run.kind(at.kind).listeners) {
      if (signal == letter.signal) starts_.push_back({at, start});
    }
  });
  settler.perform(run, starts_);
  for_each_hearer([&](Address at, Mail::Letter, const std::vector<FieldId>& fields) {
    for (const FieldId field : fields) run.state.value(at, field) = 0;
  });
}

}  // namespace fuzzysim::sim
