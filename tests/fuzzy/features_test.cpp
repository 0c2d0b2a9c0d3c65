// Worked values for what lies beyond min, max and the centroid.
#include <cmath>
#include <cstddef>
#include <limits>

#include "fuzzy/membership.hpp"
#include "fuzzy/rows.hpp"
#include "fuzzy/sample_systems.hpp"
#include "support/catch.hpp"

namespace fuzzysim::fuzzy {
namespace {

constexpr float no_number = std::numeric_limits<float>::quiet_NaN();

Output weighted(std::vector<Term> terms) {
  return {{"y", 0, 10, std::move(terms)}, Defuzzifier::weighted_average};
}
Term constant(double value) { return shaped(Shape::constant, {value}); }

TEST_CASE("Samples from end to end are a discrete set") {
  // At 0, 1 ... 8 the aggregate is 0, 1, 1, 0, 0, 0.5, 0, 1, 0.
  const auto value = [](Defuzzifier defuzzifier) {
    return first_output(
        given_heights({.variable = {"y", 0, 8, {trapezoid(0, 1, 2, 3), middle(5, 1), middle(7, 1)}},
                       .defuzzifier = defuzzifier,
                       .samples = 9,
                       .sample_at = SampleAt::ends}),
        {1, 0.5F, 1});
  };
  CHECK(value(Defuzzifier::centroid) == Approx(12.5 / 3.5));
  CHECK(value(Defuzzifier::bisector) == 2);
  CHECK(value(Defuzzifier::mean_of_max) == Approx(10 / 3.0));
  CHECK(value(Defuzzifier::smallest_of_max) == 1);
  CHECK(value(Defuzzifier::largest_of_max) == 7);
}

TEST_CASE("Under trapezoids the outer samples count half") {
  const Output output{
      .variable = {"y", 0, 2, {right(2, 2)}}, .samples = 3, .sample_at = SampleAt::trapezoids};
  CHECK(first_output(given_heights(output), {1}) == 1.5F);
}

TEST_CASE("Singletons in one place aggregate, and weigh as points") {
  Output output{{"y",
                 0,
                 10,
                 {shaped(Shape::singletons, {2, 1, 8, 0.25}), shaped(Shape::singletons, {8, 1})}}};
  CHECK(first_output(given_heights(output), {1, 0.5F}) == 4);
  output.aggregation = Disjunction::sum;
  CHECK(first_output(given_heights(output), {1, 0.75F}) == 5);
  output.defuzzifier = Defuzzifier::largest_of_max;
  CHECK(first_output(given_heights(output), {1, 0.5F}) == 2);
}

TEST_CASE("The centroid of scaled terms is exact") {
  System system = given_heights({{"y", 0, 1, {left(0, 1), right(1, 1)}}});
  system.blocks[0].implication = Conjunction::product;
  CHECK(first_output(system, {1, 0.5F}) == Approx(26 / 63.0).epsilon(1e-7));
}

TEST_CASE("A term moves with the inputs that it reads") {
  const Formula centre(Formula::Op::input, {}, 0);
  const Term hill{"hill",
                  Shape::triangle,
                  {Formula(Formula::Op::subtract, {centre, 1}), centre,
                   Formula(Formula::Op::add, {centre, 4})}};
  System system = given_heights({{"y", 0, 10, {hill}}});
  system.inputs = {{"centre"}};
  CHECK(first_output(system, {2, 1}) == Approx(3));
  CHECK(first_output(system, {5, 1}) == Approx(6));
}

TEST_CASE("Tsukamoto's method finds where a term reaches the strength") {
  const std::vector<Term> terms{shaped(Shape::ramp, {8, 2}),    shaped(Shape::concave, {2, 4}),
                                shaped(Shape::sigmoid, {5, 2}), shaped(Shape::s_shape, {1, 5}),
                                shaped(Shape::z_shape, {1, 5}), points({0, 1, 1, 1, 2, 0.5, 6, 0})};
  for (const Term& term : terms) {
    for (const float strength : {0.125F, 0.75F}) {
      const float x = first_output(given_heights(weighted({term})), {strength});
      CHECK(membership(term, x) == Approx(strength));
    }
  }
}

TEST_CASE("Weighted rules count once for each term, or each for itself") {
  System system = given_heights(weighted({constant(0), constant(6)}));
  system.blocks[0].rules.push_back(rule(given(1), 1));
  CHECK(first_output(system, {0.5F, 0.5F}) == 3);
  system.outputs[0].merge = Merge::rules;
  CHECK(first_output(system, {0.5F, 0.5F}) == 4);
}

TEST_CASE("Far out on a tail a rule still fires, unless the system is fuzzylite's") {
  const System system{.inputs = {{"x", 0, 1, {shaped(Shape::gaussian, {0, 1})}}},
                      .outputs = {weighted({constant(3)})},
                      .blocks = {{.rules = {rule(is(0, 0), 0)}}}};
  CHECK(first_output(system, {20}) == 3);
  CHECK(first_output(as_imported(system), {5}) == Approx(3));
  CHECK(std::isnan(first_output(as_imported(system), {6})));
}

TEST_CASE("An output that holds keeps its last value, in a series or from a column") {
  System system = given_heights(weighted({constant(2), constant(8)}));
  system.blocks[0].activation.method =
      GENERATE(Activation::Method::general, Activation::Method::proportional);
  system.outputs[0].hold = true;
  system.outputs[0].fallback = -1;
  const Engine engine(system);
  const Row low{0, 1, 0, 0, 0, 0};
  const Row high{0, 0, 0, 0, 1, 0};
  const std::vector<const float*> inputs{low.data(), high.data()};
  Row values(low.size());
  float* const column = values.data();
  Scratch scratch;

  Row last{no_number};
  engine.evaluate_series(inputs, {&column, 1}, values.size(), scratch, last);
  CHECK(values == Row{-1, 2, 2, 2, 8, 8});
  CHECK(last == Row{8});

  values[2] = no_number;
  values[3] = 5;
  engine.evaluate(inputs, {&column, 1}, values.size(), scratch, {&column, 1});
  CHECK(values == Row{-1, 2, -1, 5, 8, 8});
}

TEST_CASE("A system may lack outputs, rules or everything") {
  CHECK(evaluate_rows(Engine({}), {{}, {}}).size() == 2);
  CHECK(Engine({.inputs = {partition(2)}}).explain(Row{0.25F}).memberships[0][1] == 0.25);
  CHECK(first_output({.outputs = {{.variable = partition(2), .fallback = 3}}}, {}) == 3);
}

TEST_CASE("An explanation has the memberships, the strengths and the outline") {
  const Engine engine(rule_matrix(1, {partition(3)}));
  const Explanation why = engine.explain(Row{0.125F});
  const std::vector<double> truths{0.75, 0.25, 0};
  CHECK(why.memberships[0] == truths);
  CHECK(why.strengths[0] == truths);
  const Explanation::OutputPart& part = why.outputs[0];
  CHECK(part.fired);
  CHECK(part.strengths == truths);
  CHECK(part.value == first_output(engine.system(), {0.125F}));
  REQUIRE(part.outline.size() == Explanation::outline_points);
  CHECK(Row(part.outline.begin(), part.outline.end())[50] == 0.5F);

  const Engine sugeno(given_heights(weighted({constant(2), constant(8)})));
  CHECK(sugeno.explain(Row{0.5F, 0}).outputs[0].term_values == std::vector<double>{2, 8});
  CHECK(!sugeno.explain(Row{0, 0}).outputs[0].fired);
}

}  // namespace
}  // namespace fuzzysim::fuzzy
