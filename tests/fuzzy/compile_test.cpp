#include "fuzzy/compile.hpp"

#include <cstddef>
#include <string>

#include "fuzzy/engine.hpp"
#include "fuzzy/rows.hpp"
#include "fuzzy/sample_systems.hpp"
#include "fuzzy/validate.hpp"
#include "support/catch.hpp"

namespace fuzzysim::fuzzy {
namespace {

void check_refused(const System& system, const std::string& reason) {
  std::string message;
  try {
    const Engine engine(system);
  } catch (const Unsound& error) {
    message = error.what();
  }
  CAPTURE(message, reason);
  CHECK(message.find(reason) != std::string::npos);
}

System small_system() { return rule_matrix(2, {.variable = partition(3)}); }

TEST_CASE("An ill-formed term is refused by name") {
  const auto check = [](Term term, const std::string& reason) {
    System system = small_system();
    term.name = "odd";
    system.inputs[0].terms[1] = term;
    check_refused(system, "'odd' of 'share' " + reason);
  };
  const auto formula = [](const Formula& body) { return Term{"", Shape::formula, {body}}; };
  check(points({}), "has 0 numbers");
  check(points({2, 0, 1, 1}), "has a corner at 1 after one at 2");
  check(points({no_value, 0}), "has nan where");
  check(points({0, 1.5}), "has a membership of 1.5");
  check(points({0, no_value}), "has a membership of nan");
  check(shaped(Shape::bell, {0, 1}), "has 2 parameters, but 'bell' takes 3");
  check(shaped(Shape::gaussian, {1, 0}), "has a width of 0");
  check(shaped(Shape::linear, {1, 0}), "has 2 parameters, but takes a factor for each input");
  check({"", Shape::constant, {1}, -1}, "has a height of -1");
  check(formula({Formula::Op::sin, {}}), "gives 'sin' 0 values instead of 1");
  check(formula({Formula::Op::input, {}, 2}), "reads an input that does not exist");
  check(formula({Formula::Op::output, {}, 0}), "reads an output that has no value yet");
}

TEST_CASE("An ill-formed output is refused") {
  const auto check = [](const Output& output, const std::string& reason) {
    check_refused(given_heights(output), reason);
  };
  const Term hill = middle(0, 1);
  check({{"y", 1, 1, {hill}}}, "the range of 'y' is [1, 1]");
  check({{"y", 0, infinity, {hill}}}, "[0, inf]");
  check({{"y", 0, 1, {hill, shaped(Shape::singletons, {0, 1})}}}, "mixes singletons");
  check({{"y", 0, 1, {hill}}, Defuzzifier::weighted_sum}, "must only rise or only fall");
  check({.variable = partition(2), .samples = max_samples + 1}, "1000001 samples");
  check({.variable = partition(2), .samples = 1, .sample_at = SampleAt::ends}, "at least 2");
}

TEST_CASE("An ill-formed rule is refused by number") {
  const auto check = [](const Rule& broken, const std::string& reason) {
    System system = small_system();
    system.blocks[0].rules[3] = broken;
    check_refused(system, "rule 4 " + reason);
  };
  check(rule(is(2, 0), 0), "tests an input or a term");
  check(rule(any_of({is(0, 3)}), 0), "tests an input or a term");
  check(rule(given(0), 0), "tests a truth");
  check(rule({.kind = Condition::Kind::hedged}, 0), "has a hedge on 0 conditions");
  check(rule(is(0, 0), 3), "concludes an output or a term");
  check({.conclusions = {{.output = 1}}}, "concludes an output or a term");
  check({.weight = -2}, "has a weight of -2");
  check(rule(is(0, 0), 0, std::vector<Hedge>(max_conclusion_hedges + 1)), "has more than 16");

  Condition deep = is(0, 0);
  for (std::size_t i = 0; i < max_condition_depth; ++i) deep = with_hedge(Hedge::very, deep);
  check(rule(deep, 0), "is nested");
}

bool runs_in_kernels(const System& system) { return compile(system, plan_of(system)).has_value(); }

TEST_CASE("A system too intricate for the kernels is run plainly") {
  const System system = given_heights({{"y", 0, 1, std::vector<Term>(20'000, middle(0.5F, 0.5F))}});
  CHECK(!runs_in_kernels(system));
  CHECK(first_output(system, Row(20'000, 0.5F)) == Approx(0.5));
}

TEST_CASE("The kernels run the usual imports") {
  System system = as_imported(rule_matrix(2, {.variable = partition(3), .samples = 100}));
  system.inputs[0].terms = {shaped(Shape::ramp, {0.5, 0}), shaped(Shape::rectangle, {0.2, 0.7}),
                            shaped(Shape::trapezoid, {0.5, 0.9, infinity, infinity})};
  system.inputs[0].clamp = system.outputs[0].variable.clamp = system.outputs[0].hold = true;
  CHECK(runs_in_kernels(system));

  system.blocks[0].conjunction = system.blocks[0].implication = Conjunction::product;
  system.outputs[0].aggregation = Disjunction::probor;
  system.inputs[1].terms[0] = system.outputs[0].variable.terms[0] = shaped(Shape::bell, {0, 1, 2});
  CHECK(runs_in_kernels(system));

  system.outputs[0].defuzzifier = Defuzzifier::weighted_average;
  system.outputs[0].variable.terms.assign(3, shaped(Shape::linear, {1, 2, 3}));
  CHECK(runs_in_kernels(system));
}

TEST_CASE("The rules of a matrix share their steps and their columns") {
  const System system = rule_matrix(5, {.variable = partition(3), .samples = 100});
  const Program program = compile(system, plan_of(system)).value_or(Program{});
  const std::size_t memberships = 15;
  const std::size_t conjunctions = 9 + 27 + 81 + 243;
  const std::size_t merges = 243 - 3;
  CHECK(program.steps.size() == memberships + conjunctions + merges);
  CHECK(program.column_count <= 32);
}

}  // namespace
}  // namespace fuzzysim::fuzzy
