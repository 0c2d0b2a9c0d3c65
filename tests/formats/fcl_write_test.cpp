#include "fcl_support.hpp"
#include "fuzzy/varied_systems.hpp"

namespace fuzzysim::test::fcl {
namespace {

using fuzzy::Shape;
using fuzzy::System;

const std::string fan_text = R"(FUNCTION_BLOCK fan

VAR_INPUT
  heat : REAL; (* RANGE(-5 .. 40) *)
END_VAR

VAR_OUTPUT
  speed : REAL;
END_VAR

FUZZIFY heat
  TERM cold := (0.1, 1) (25, 0);
  TERM hot := (10, 0) (30.000000000000004, 1);
END_FUZZIFY

DEFUZZIFY speed
  TERM slow := (0, 0) (1, 1) (6, 0);
  TERM fast := (3, 0) (9, 1);
  METHOD : COG;
  DEFAULT := 0;
  RANGE := (0 .. 10);
END_DEFUZZIFY

RULEBLOCK main
  AND : PROD;
  OR : ASUM;
  ACT : MIN;
  ACCU : MAX;
  RULE 1 : IF heat IS cold OR (heat IS NOT hot AND heat IS cold) THEN speed IS slow WITH 0.5;
  RULE 2 : IF NOT (heat IS cold AND heat IS hot) THEN speed IS fast, speed IS slow;
END_RULEBLOCK

END_FUNCTION_BLOCK
)";

formats::Written write(const System& system) { return formats::write_fcl({&system, 1}); }

/// The text, once it has been seen to give the same results.
std::string faithful_text(const System& system) {
  std::string text = write(system).text;
  CAPTURE(text);
  const std::vector<Row> rows = some_rows(system, 100);
  CHECK(worst_difference(system, run(system, rows), run(system_of(text), rows)) < 1e-6);
  CHECK(load(text).warnings.empty());
  return text;
}

std::string refusal_of(const System& system) {
  const formats::Written written = write(system);
  REQUIRE(!written.refusals.empty());
  CHECK(written.text.empty());
  CHECK(!written.refusals[0].hint.empty());
  return written.refusals[0].message + "; " + written.refusals[0].hint;
}

void without_hedges(fuzzy::Condition& condition) {
  condition.hedge = fuzzy::Hedge::negation;
  for (fuzzy::Condition& part : condition.parts) without_hedges(part);
}

void bring_near_the_standard(System& system) {
  const auto straighten = [](fuzzy::Variable& variable) {
    for (fuzzy::Term& term : variable.terms) {
      if (term.shape <= Shape::ramp || term.shape == Shape::constant) continue;
      term = {term.name, Shape::ramp, {variable.low, variable.high}, 1, {}};
    }
  };
  std::ranges::for_each(system.inputs, straighten);
  for (fuzzy::Output& output : system.outputs) {
    straighten(output.variable);
    output.samples = 0;
    output.fallback = 1;
  }
  for (fuzzy::RuleBlock& block : system.blocks) {
    block.disjunction = static_cast<fuzzy::Disjunction>(block.conjunction);
    for (fuzzy::Rule& rule : block.rules) {
      without_hedges(rule.condition);
      for (fuzzy::Conclusion& conclusion : rule.conclusions) conclusion.hedges.clear();
    }
  }
}

TEST_CASE("Standard FCL is written back as it was, to the last digit") {
  const formats::Written written = write(system_of(fan_text));
  CHECK(written.text == fan_text);
  CHECK(written.notes.empty());
}

TEST_CASE("Straight shapes, sums, weights and held outputs stay in standard FCL") {
  System fan = system_of(fan_text);
  fan.inputs[0].terms[0] = {"cold", Shape::trapezoid, {-fuzzy::infinity, 0, 5, 20}, 0.5, {}};
  fan.inputs[0].terms[1] = {"hot", Shape::ramp, {35, 10}, 1, {}};
  fan.outputs[0].variable.terms[1] = {"fast", Shape::rectangle, {4, 8}, 1, {}};
  fan.outputs[0].aggregation = fuzzy::Disjunction::sum;
  fan.outputs[0].merge = fuzzy::Merge::rules;
  fan.outputs[0].hold = true;
  fan.blocks[0].rules[1].weight = 0.25;
  CHECK(faithful_text(fan).starts_with("FUNCTION_BLOCK"));
}

TEST_CASE("What the standard lacks is written in fuzzylite's dialect, with a note on sampling") {
  System fan = system_of(fan_text);
  fan.inputs[0].terms[0] = {"cold", Shape::gaussian, {0, 9}, 1, {}};
  fan.outputs[0].variable.clamp = true;
  REQUIRE(write(fan).notes.size() == 1);
  CHECK(has(write(fan).notes[0], "100 samples"));
  fan.outputs[0].samples = 100;
  CHECK(write(fan).notes.empty());
  CHECK(has(faithful_text(fan), "TERM cold := Gaussian 0 9;"));
}

TEST_CASE("Any names and descriptions can be written as FCL") {
  System fan = system_of(fan_text);
  fan.name = "my fan;";
  fan.about = "one *) two\nEND_FUNCTION_BLOCK";
  fan.inputs[0].name = "Range";
  fan.inputs[0].terms[0].name = "HOT";
  fan.outputs[0].variable.name = "end_var";
  fan.outputs[0].samples = GENERATE(0, 100);
  faithful_text(fan);
  CHECK(write(fan).notes.size() >= 2);
  const std::vector<System> twins{fan, fan};
  CHECK(load(formats::write_fcl(twins).text).systems.size() == 2);
}

TEST_CASE("A random system that is written as FCL reads back with the same results") {
  int plain = 0;
  int dialect = 0;
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    System system = fuzzy::VariedSystems(seed, seed % 2 == 0).system();
    if (seed % 2 == 0) bring_near_the_standard(system);
    const formats::Written written = write(system);
    if (!written.refusals.empty()) continue;
    CAPTURE(seed, written.text);
    ++(written.text.starts_with("//") ? dialect : plain);
    const System again = system_of(written.text);
    for (std::size_t i = 0; i < system.outputs.size() && !written.notes.empty(); ++i) {
      system.outputs[i].samples = again.outputs[i].samples;
      system.outputs[i].sample_at = again.outputs[i].sample_at;
    }
    const std::vector<Row> rows = some_rows(system, 20);
    CHECK(worst_difference(system, run(system, rows), run(again, rows)) < 1e-5);
  }
  CHECK(plain > 5);
  CHECK(dialect > 100);
}

TEST_CASE("What FCL cannot hold is refused by name") {
  System fan = system_of(fan_text);
  SECTION("maxav") {
    fan.outputs[0].defuzzifier = fuzzy::Defuzzifier::maxav;
    CHECK(has(refusal_of(fan), "maxav"));
  }
  SECTION("activation") {
    fan.blocks[0].activation.method = fuzzy::Activation::Method::highest;
    CHECK(has(refusal_of(fan), "highest"));
  }
  SECTION("a clamped input") {
    fan.inputs[0].clamp = true;
    CHECK(has(refusal_of(fan), "'heat'"));
  }
  SECTION("a sum of merged terms") {
    fan.outputs[0].aggregation = fuzzy::Disjunction::sum;
    CHECK(has(refusal_of(fan), "merge"));
  }
  SECTION("a reshaped conclusion") {
    fan.blocks[0].rules[0].conclusions[0].hedges = {fuzzy::Hedge::very};
    CHECK(has(refusal_of(fan), "hedge"));
  }
}

}  // namespace
}  // namespace fuzzysim::test::fcl
