#include "inspect/fitting.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "inspect/rows.hpp"

namespace fuzzysim::inspect {
namespace {

using Picks = std::vector<std::uint32_t>;
using ErrorOf = std::function<double(std::span<const std::uint32_t>)>;

Choice best_of_all(Choice best, std::uint32_t options, const ErrorOf& error) {
  Picks picks(best.picks.size());
  for (;;) {
    if (const double found = error(picks); found < best.error) best = {picks, found};
    std::size_t place = 0;
    while (place < picks.size() && ++picks[place] == options) picks[place++] = 0;
    if (place == picks.size() || best.error == 0) return best;
  }
}

class Descent {
 public:
  Descent(std::uint32_t options, std::size_t tries, const ErrorOf& error)
      : options_(options), tries_(tries), error_(error) {}

  bool spent() const { return known_.size() >= tries_; }

  /// Changes one pick at a time for as long as that helps.
  Choice from(Picks picks) {
    Choice best{picks, error_of(picks)};
    std::size_t settled = 0;
    for (std::size_t place = 0; settled < picks.size(); place = (place + 1) % picks.size()) {
      ++settled;
      for (std::uint32_t option = 0; option < options_; ++option) {
        if (spent() || best.error == 0) return best;
        picks[place] = option;
        if (const double found = error_of(picks); found < best.error) {
          best = {picks, found};
          settled = 1;
        }
      }
      picks[place] = best.picks[place];
    }
    return best;
  }

 private:
  double error_of(const Picks& picks) {
    const auto [place, is_new] = known_.try_emplace(picks);
    if (is_new) place->second = error_(picks);
    return place->second;
  }

  std::uint32_t options_;
  std::size_t tries_;
  const ErrorOf& error_;
  std::map<Picks, double> known_;
};

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void add_scaled(std::vector<double>& a, double k, const std::vector<double>& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += k * b[i];
}

}  // namespace

Choice least_error_choice(Picks start, std::uint32_t options, std::size_t tries,
                          const ErrorOf& error) {
  constexpr std::size_t most_shakes = 200;
  std::size_t combinations = 1;
  for (std::size_t i = 0; i < start.size() && combinations <= tries; ++i) combinations *= options;
  if (combinations <= tries) return best_of_all({start, error(start)}, options, error);

  Descent descent(options, tries, error);
  Choice best = descent.from(std::move(start));
  for (std::size_t shake = 0; shake < most_shakes && !descent.spent() && best.error > 0; ++shake) {
    Picks picks = best.picks;
    const std::size_t changes = 2 + shake % std::max<std::size_t>(picks.size() / 2, 2);
    for (std::size_t i = 0; i < changes; ++i) {
      picks[scatter_below(picks.size(), shake, 2 * i)] =
          static_cast<std::uint32_t>(scatter_below(options, shake, 2 * i + 1));
    }
    Choice found = descent.from(std::move(picks));
    if (found.error < best.error) best = std::move(found);
  }
  return best;
}

// Conjugate gradients. A slight pull towards the start keeps terms that nearly coincide from
// getting huge factors of opposite sign.
std::vector<double> least_squares(std::span<const std::vector<double>> columns,
                                  std::vector<double> target, std::vector<double> start) {
  constexpr int most_steps = 100;
  const std::size_t count = columns.size();
  double pull = 0;
  for (std::size_t c = 0; c < count; ++c) {
    add_scaled(target, -start[c], columns[c]);
    pull += 1e-8 * dot(columns[c], columns[c]) / static_cast<double>(count);
  }
  std::vector<double> slope(count);
  for (std::size_t c = 0; c < count; ++c) slope[c] = dot(columns[c], target);
  std::vector<double> direction = slope;
  double size = dot(slope, slope);
  const double small = 1e-20 * size;
  for (int step = 0; step < most_steps && size > small; ++step) {
    std::vector<double> effect(target.size());
    for (std::size_t c = 0; c < count; ++c) add_scaled(effect, direction[c], columns[c]);
    const double length = size / (dot(effect, effect) + pull * dot(direction, direction));
    add_scaled(start, length, direction);
    for (std::size_t c = 0; c < count; ++c) {
      slope[c] -= length * (dot(columns[c], effect) + pull * direction[c]);
    }
    const double next = dot(slope, slope);
    for (std::size_t c = 0; c < count; ++c) direction[c] = slope[c] + next / size * direction[c];
    size = next;
  }
  return start;
}

}  // namespace fuzzysim::inspect
