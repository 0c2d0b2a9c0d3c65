#include "fuzzy/compile.hpp"

#include <cstddef>
#include <limits>
#include <string>

#include "core/error.hpp"
#include "fuzzy/engine.hpp"
#include "fuzzy/sample_systems.hpp"
#include "fuzzy/validate.hpp"
#include "support/catch.hpp"

namespace fuzzysim::fuzzy {
namespace {

void check_refused(const System& system, const std::string& reason) {
  std::string message;
  try {
    const Engine engine(system);
  } catch (const InputError& error) {
    message = error.what();
  }
  CAPTURE(message, reason);
  CHECK(message.starts_with("fuzzy system '" + system.name + "': "));
  CHECK(message.find(reason) != std::string::npos);
}

System small_system() { return rule_matrix(2, {.variable = partition(3)}); }

TEST_CASE("An ill-formed term is refused by name") {
  const auto check = [](const std::vector<Corner>& corners, const std::string& reason) {
    System system = small_system();
    system.inputs[0].terms[1] = {"odd", corners};
    check_refused(system, "'odd' of 'share' " + reason);
  };
  const float nan = std::numeric_limits<float>::quiet_NaN();
  check({}, "has no corners");
  check({{2, 0}, {1, 1}}, "has a corner at 1 after one at 2");
  check({{nan, 0}}, "has a corner at nan");
  check({{1e31F, 0}}, "has a corner at 1e+31");
  check({{0, 1.5F}}, "has a membership of 1.5");
  check({{0, nan}}, "has a membership of nan");
}

TEST_CASE("An ill-formed output is refused") {
  check_refused(given_heights({{"y", 1, 1}}), "the range of 'y' is [1, 1]");
  check_refused(given_heights({{"y", 0, std::numeric_limits<float>::infinity()}}), "[0, inf]");
  check_refused(given_heights({.samples = max_samples + 1}), "1000001 samples");
  check_refused(given_heights({.samples = 1, .sample_at = SampleAt::ends}), "at least 2 samples");
}

TEST_CASE("An ill-formed rule is refused by number") {
  const auto check = [](const Rule& broken, const std::string& reason) {
    System system = small_system();
    system.rules[3] = broken;
    check_refused(system, "rule 4 " + reason);
  };
  check(rule(is(2, 0), 0), "tests an input or a term");
  check(rule(any_of({is(0, 3)}), 0), "tests an input or a term");
  check(rule(given(0), 0), "tests a truth");
  check(rule({.kind = Condition::Kind::hedged}, 0), "has a hedge on 0 conditions");
  check(rule(is(0, 0), 3), "concludes an output or a term");
  check({.conclusions = {{.output = 1}}}, "concludes an output or a term");
  check({.weight = 2}, "has a weight of 2");
  check(rule(is(0, 0), 0, std::vector<Hedge>(max_conclusion_hedges + 1)), "has more than 16");

  Condition deep = is(0, 0);
  for (std::size_t i = 0; i < max_condition_depth; ++i) deep = with_hedge(Hedge::very, deep);
  check(rule(deep, 0), "is nested");
}

TEST_CASE("A system that would exhaust time or memory is refused") {
  check_refused(given_heights({.variable = partition(33), .samples = max_samples}), "33 terms");
  const Variable heap{"y", 0, 1, std::vector<Term>(20'000, middle(0.5F, 0.5F))};
  check_refused(given_heights({heap}), "give it samples");
}

TEST_CASE("The rules of a matrix share their steps and their columns") {
  const Program program = compile(rule_matrix(5, {.variable = partition(3), .samples = 100}));
  const std::size_t memberships = 15;
  const std::size_t conjunctions = 9 + 27 + 81 + 243;
  const std::size_t merges = 243 - 3;
  CHECK(program.steps.size() == memberships + conjunctions + merges);
  CHECK(program.column_count <= 32);
}

}  // namespace
}  // namespace fuzzysim::fuzzy
