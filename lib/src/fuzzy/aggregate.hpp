#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "fuzzy/plain.hpp"
#include "fuzzy/shapes.hpp"

namespace fuzzysim::fuzzy {

struct Mass {
  double area = 0;
  double moment = 0;

  void add(double weight, double x) {
    area += weight;
    moment += weight * x;
  }
  std::optional<double> centre() const {
    return area == 0 ? std::nullopt : std::optional(moment / area);
  }
};

/// What the rules have concluded about one output, for one row. It borrows the working's spare
/// memory, so only one may be in use at a time.
class Aggregate {
 public:
  Aggregate(const System& system, const Plan& plan, std::size_t output, Working& working);

  /// Nothing if no rule fired, or what fired has no area.
  std::optional<double> defuzzify();

  /// The aggregate at even steps from one end of the range to the other.
  void draw(std::span<double> outline);
  /// What a term that fires with `strength` adds to a weighted defuzzifier.
  Mass weighted(const Term& term, double strength) const;

 private:
  const Term& term_of(std::size_t shape) const;
  double implied(std::size_t shape, double membership) const;
  double shape_at(std::size_t shape, double x) const;
  double at(double x) const;

  void take_samples();
  void take_singletons();
  void add_corners(std::size_t shape);
  void sort_places();

  Mass exact_mass();
  void integrate(Sample from, Sample middle, Sample to, double allowance, int depth,
                 Mass& mass) const;
  Mass plateaus();
  double plateau_edge(std::size_t shape, double inside, double outside, double height) const;

  const Output& output_;
  const OutputPlan& plan_;
  bool follows_fuzzylite_;
  Values values_;
  std::span<const double> heights_;
  std::vector<std::size_t>& fired_;  ///< The shapes that have a height.
  std::vector<double>& places_;
  std::vector<Sample>& samples_;
};

}  // namespace fuzzysim::fuzzy
