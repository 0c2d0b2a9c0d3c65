#include <cmath>
#include <limits>
#include <string>

#include "fuzzy/rows.hpp"
#include "fuzzy/sample_systems.hpp"
#include "support/catch.hpp"

namespace fuzzysim::fuzzy {
namespace {

constexpr float far = std::numeric_limits<float>::infinity();
constexpr float nan = std::numeric_limits<float>::quiet_NaN();

Approx near(double value) { return Approx(value).epsilon(3e-7); }

System attack(Output desire) {
  desire.variable = {"desire", 0, 100, {left(25, 25), middle(50, 25), right(75, 25)}};
  return {.name = "attack",
          .inputs = {{"distance", 0, 50, {left(0, 25), middle(25, 25), right(50, 25)}},
                     {"ammo", 0, 40, {left(0, 10), triangle(0, 10, 30), right(30, 20)}}},
          .outputs = {desire},
          .blocks = {{.rules = {rule(all_of({is(1, 0), is(0, 2)}), 0),
                                rule(all_of({is(1, 0), is(0, 1)}), 0),
                                rule(all_of({is(1, 0), is(0, 0)}), 1),
                                rule(all_of({is(1, 1), is(0, 0)}), 2)}}}};
}

Output maxav_of(std::vector<Term> terms) {
  return {{"y", 0, 10, std::move(terms)}, Defuzzifier::maxav};
}

/// Reads a rule's strength back: a ramp over [0, 1] cut at h has its plateau from h to 1.
float strength(Condition condition, const Row& truths, float weight = 1) {
  System system{.outputs = {{{"y", 0, 1, {right(1, 1)}}, Defuzzifier::maxav}},
                .blocks = {{.rules = {rule(std::move(condition), 0)}}},
                .givens = std::vector<std::string>(truths.size())};
  system.outputs[0].fallback = 0.5F;
  system.blocks[0].rules[0].weight = weight;
  return 2 * first_output(system, truths) - 1;
}

TEST_CASE("The attack system gives its worked values") {
  const Row row{12.5F, 7.5F};
  CHECK(first_output(attack({.defuzzifier = Defuzzifier::maxav}), row) == 58.59375F);
  CHECK(first_output(attack({}), row) == near(58.564815));
  const Output sampled{.aggregation = Disjunction::sum, .samples = 9, .sample_at = SampleAt::ends};
  CHECK(first_output(attack(sampled), row) == near(218.75 / 3.75));
}

TEST_CASE("And is the least, or the greatest, and hedges stack") {
  CHECK(strength(all_of({given(0), given(1)}), {0.25F, 0.5F}) == 0.25F);
  CHECK(strength(any_of({given(0), given(1)}), {0.25F, 0.5F}) == 0.5F);
  CHECK(strength(all_of({}), {}) == 1);
  CHECK(strength(any_of({}), {}) == 0);
  CHECK(strength(with_hedge(Hedge::very, given(0)), {0.25F}) == 0.0625F);
  CHECK(strength(with_hedge(Hedge::fairly, given(0)), {0.25F}) == 0.5F);
  CHECK(strength(with_hedge(Hedge::negation, with_hedge(Hedge::very, given(0))), {0.5F}) == 0.75F);
}

TEST_CASE("A weight scales a rule's strength") {
  CHECK(strength(given(0), {0.5F}, 0.25F) == 0.125F);
  CHECK(strength(given(0), {0.5F}, 0) == 0);
}

TEST_CASE("A given truth is limited to [0, 1]") {
  CHECK(strength(given(0), {7}, 0.5F) == 0.5F);
  CHECK(strength(given(0), {far}, 0.5F) == 0.5F);
  CHECK(strength(with_hedge(Hedge::negation, given(0)), {-3}, 0.5F) == 0.5F);
}

TEST_CASE("Rules that conclude one term merge by max, even under sum") {
  const Output output{.variable = {"y", 0, 10, {trapezoid(0, 0, 2, 2), trapezoid(8, 8, 10, 10)}},
                      .aggregation = Disjunction::sum};
  System system = given_heights(output);
  system.blocks[0].rules.push_back(rule(given(1), 0));
  CHECK(first_output(system, {0.25F, 0.5F}) == near(5));
}

TEST_CASE("Overlapping terms count twice under sum and once under max") {
  Output output{.variable = {"y", 0, 10, {trapezoid(0, 0, 8, 8), trapezoid(6, 6, 8, 8)}}};
  CHECK(first_output(given_heights(output), {1, 1}) == near(4));
  output.aggregation = Disjunction::sum;
  CHECK(first_output(given_heights(output), {1, 1}) == near((8 * 4 + 2 * 7) / 10.0));
}

TEST_CASE("Samples lie at the middles of cells or reach from end to end") {
  Output output{.variable = {"y", 0, 4, {right(4, 4)}}, .samples = 2};
  CHECK(first_output(given_heights(output), {1}) == near(0.25 * 1 + 0.75 * 3));
  output.sample_at = SampleAt::ends;
  CHECK(first_output(given_heights(output), {1}) == 4);
  output.sample_at = SampleAt::starts;
  CHECK(first_output(given_heights(output), {1}) == 2);
}

TEST_CASE("One rule may conclude several outputs") {
  const System system{
      .outputs = {maxav_of({middle(2, 1)}), maxav_of({middle(7, 1)})},
      .blocks = {{.rules = {{.condition = given(0), .conclusions = {{0, 0}, {1, 0}}}}}},
      .givens = {"truth"}};
  CHECK(evaluate_rows(Engine(system), {{0.5F}}).front() == Row{2, 7});
}

TEST_CASE("A hedge in a conclusion reshapes the term, and the last applies first") {
  const auto output_of = [](Defuzzifier defuzzifier, std::vector<Hedge> hedges, float height) {
    System system = given_heights({{"y", 0, 1, {right(1, 1)}}, defuzzifier});
    system.blocks[0].rules[0].conclusions[0].hedges = std::move(hedges);
    return first_output(system, {height});
  };
  const auto centroid = [&](std::vector<Hedge> hedges) {
    return Approx(output_of(Defuzzifier::centroid, std::move(hedges), 1)).margin(5e-5);
  };
  CHECK(centroid({Hedge::very}) == 0.75);
  CHECK(centroid({Hedge::fairly}) == 0.6);
  CHECK(centroid({Hedge::negation, Hedge::very}) == 0.375);
  CHECK(centroid({Hedge::very, Hedge::negation}) == 0.25);
  CHECK(output_of(Defuzzifier::maxav, {Hedge::very}, 0.25F) == 0.75F);
  CHECK(output_of(Defuzzifier::maxav, {Hedge::negation, Hedge::very}, 0.75F) == 0.25F);
}

TEST_CASE("Maxav sees only the part of a term within the range") {
  CHECK(first_output(given_heights(maxav_of({trapezoid(6, 8, 30, 40)})), {1}) == 9);
  // The second term gets no higher than 0.25, which it does at the range's end.
  const System system = given_heights(maxav_of({middle(5, 1), right(13, 4)}));
  CHECK(first_output(system, {1, 1}) == near((5 + 0.25 * 10) / 1.25));
}

TEST_CASE("Maxav takes two plateaus of one term from end to end") {
  System system = given_heights(maxav_of({middle(3, 1)}));
  system.blocks[0].rules[0].conclusions[0].hedges = {Hedge::negation};
  CHECK(first_output(system, {1}) == 5);
}

TEST_CASE("A spike has a plateau but no area") {
  Output output = maxav_of({triangle(3, 3, 3)});
  output.fallback = -1;
  CHECK(first_output(given_heights(output), {0.5F}) == 3);
  output.defuzzifier = Defuzzifier::centroid;
  CHECK(first_output(given_heights(output), {0.5F}) == -1);
}

TEST_CASE("The default stands when nothing fires within the range") {
  Output output =
      GENERATE(Output{.defuzzifier = Defuzzifier::maxav}, Output{}, Output{.samples = 10});
  output.variable = {"y", 0, 10, {middle(5, 2), middle(20, 2)}};
  output.fallback = 42;
  CHECK(first_output(given_heights(output), {0, 0}) == 42);
  CHECK(first_output(given_heights(output), {0, 1}) == 42);
  CHECK(first_output({.outputs = {output}}, {}) == 42);
  output.fallback = nan;
  CHECK(std::isnan(first_output(given_heights(output), {0, 0})));
}

TEST_CASE("An input may lie outside its range, even at infinity") {
  const System system = attack({});
  CHECK(first_output(system, {far, -far}) == first_output(system, {50, 0}));
}

TEST_CASE("A NaN spoils its own row only, even in a column that no rule reads") {
  System system = attack({.defuzzifier = Defuzzifier::maxav});
  system.givens = {"unread"};
  const std::vector<Row> results =
      evaluate_rows(Engine(system), {{nan, 7.5F, 0}, {12.5F, 7.5F, 0}, {12.5F, 7.5F, -nan}});
  CHECK(bits_of(results) == bits_of({{nan}, {58.59375F}, {nan}}));
}

TEST_CASE("Ranges far from zero, vast or tiny keep their precision") {
  const auto centroid = [](float low, float high) {
    return first_output(given_heights({{"y", low, high, {triangle(low, low, high)}}}), {1});
  };
  CHECK(centroid(1e6F, 1e6F + 3) == 1e6F + 1);
  CHECK(centroid(0, 9e29F) == near(3e29));
  CHECK(centroid(0, 9e-30F) == near(3e-30));
}

}  // namespace
}  // namespace fuzzysim::fuzzy
