#include <random>

#include "formats/systems.hpp"

namespace fuzzysim::formats::systems {
namespace {

constexpr Format fll = Format::fll;

const std::string heater = R"(Engine: heater
InputVariable: cold
  range: 0 1
  term: low Ramp 1 0
  term: high Ramp 0 1
OutputVariable: power
  range: 0 10
  defuzzifier: WeightedAverage
  term: off Constant 0
  term: on Constant 10
OutputVariable: fan
  defuzzifier: WeightedSum
  term: on Constant 1
RuleBlock:
  rule: if cold is low then power is off
  rule: if cold is high then power is on
)";

double formula(const std::string& text) {
  const fuzzy::System system = load(fll, with(heater, "Constant 10", "Function " + text));
  const double result = value(system, {1});
  CHECK(load(fll, saved(fll, system)).outputs[0].variable.terms[1].parameters ==
        system.outputs[0].variable.terms[1].parameters);
  return result;
}

TEST_CASE("a file's ending names its format") {
  CHECK(format_of("a.b.FLL") == fll);
  CHECK(format_of("a.fis") == Format::fis);
  CHECK_FALSE(format_of("fcl"));
}

TEST_CASE("FLL has fuzzylite's defaults") {
  CHECK(findings(fll, heater).empty());
  CHECK(value(load(fll, heater), {0.25}) == Approx(2.5));
  const fuzzy::System system = load(fll, with(heater, "WeightedSum", "Centroid"));
  CHECK(system.outputs[1].samples == 100);
  CHECK(system.outputs[1].merge == fuzzy::Merge::rules);
  CHECK(std::isnan(system.outputs[1].fallback));
  CHECK(system.blocks[0].habits == fuzzy::Habits::fuzzylite);
}

TEST_CASE("FLL may have version 5's keys, any letter case, tabs and comments") {
  std::string text = with(heater, "range: 0 10",
                          "RANGE :\t0\t10 # W\n\nlock-valid: True\naccumulation: boundedsum");
  text += "activation: AlgebraicProduct\nrule: IF(Cold IS NOT any)THEN fan is ON WITH 0.5";
  const fuzzy::System system = load(fll, text);
  CHECK(system.outputs[0].hold);
  CHECK(system.outputs[0].aggregation == fuzzy::Disjunction::bounded);
  CHECK(system.blocks[0].implication == fuzzy::Conjunction::product);
  CHECK(has(saved(fll, system), "if cold is not any then fan is on with 0.5"));
}

TEST_CASE("an operator of none is an error only for a rule that needs it") {
  CHECK(has(findings(fll, heater + "rule: if cold is low and cold is high then fan is on"),
            "17: error: this rule needs its block's conjunction"));
  const std::string found = findings(fll, with(heater, "WeightedAverage", "Centroid"));
  CHECK(has(found, "6: error: this output's defuzzifier needs an aggregation"));
  CHECK(has(found, "15: error: this rule needs its block's implication"));
}

TEST_CASE("all the errors of an FLL file are found, each with its line") {
  std::string text = with(with(heater, "range: 0 1", "rang: 0 1"), "Ramp 1 0", "Ramp 1");
  text = with(with(text, "Constant 0", "Konstant 0"), "is high", "is hihg");
  const std::string found = findings(fll, text);
  CHECK(has(found, "3: error: expected a key of an input, found 'rang' (did you mean 'range'?)"));
  CHECK(has(found, "4: error: expected 2 numbers for this term, found 1"));
  CHECK(has(found, "9: error: expected a class of term"));
  CHECK(has(found, "16: error: expected a term of 'cold', found 'hihg' (did you mean 'high'?)"));
  CHECK(has(findings(fll, ""), "1: error: expected an 'OutputVariable:'"));
}

TEST_CASE("formulas have fuzzylite's precedence, and read back as they are written") {
  CHECK(formula("1 + 2 * 3 - 8 / 2 / 2") == 5);
  CHECK(formula("2 ^ 3 ^ 2 - (2 ^ 3) ^ 2") == 448);
  CHECK(formula("~2^2") == 4);
  CHECK(formula("-2^2") == -4);
  CHECK(formula("1 or 0 and 0") == 1);
  CHECK(formula("!0 + 7 % 4 - (1 - cold)") == 4);
  CHECK(formula("max(fabs(~3), pow(cold, 2)) * 1e-7") == Approx(3e-7));
  CHECK(has(findings(fll, with(heater, "Constant 10", "Function fan")), "unknown variable 'fan'"));
}

TEST_CASE("a conclusion's hedge carries on in FLL, and is written so that it does not") {
  const std::string text = heater + "rule: if cold is high then power is very on and fan is on";
  CHECK(has(findings(fll, text), "17: warning: as in fuzzylite"));
  fuzzy::System system = load(fll, text);
  CHECK(run(system, {{0.5}})[0][1] == 0.25);
  CHECK(load(fll, saved(fll, system)).blocks[0].rules[2].conclusions ==
        system.blocks[0].rules[2].conclusions);
  system.blocks[0].rules[2].conclusions[1].hedges.clear();
  CHECK(run(load(fll, saved(fll, system)), {{0.5}})[0][1] == 0.5);
}

TEST_CASE("FLL gets names, groups and points in a form that fuzzylite reads") {
  fuzzy::System system = load(
      fll,
      heater + "disjunction: Maximum\nrule: if cold is low or cold is very high then fan is on");
  system.inputs[0].name = "how cold?";
  system.inputs[0].terms[0].name = "min";
  system.inputs[0].terms[1] = {"high", fuzzy::Shape::points, {0, 0, 0, 1, 1, 1, 2, 0}};
  fuzzy::Condition& condition = system.blocks[0].rules[2].condition;
  condition = {fuzzy::Condition::Kind::hedged, 0, 0, fuzzy::Hedge::negation, {condition}};
  const std::string text = saved(fll, system);
  CHECK(has(text, "if how_cold_ is not min_ and how_cold_ is not very high then"));
  CHECK(has(text, "high Trapezoid 0 0 1 2"));
  CHECK(write(fll, {&system, 1}).notes.size() == 2);
  system.blocks[0].conjunction = fuzzy::Conjunction::product;
  CHECK(has(refusals(fll, system), "'not' on a group"));
}

TEST_CASE("what FLL cannot hold is refused by name") {
  fuzzy::System system = load(fll, heater + "rule: if cold is low then power is on");
  system.outputs[0].merge = fuzzy::Merge::terms;
  system.outputs[1].defuzzifier = fuzzy::Defuzzifier::maxav;
  system.givens = {"hp < 3"};
  system.blocks[0].rules[0].condition.kind = fuzzy::Condition::Kind::given;
  const std::string found = refusals(fll, system);
  CHECK(has(found, "'merge: terms' of 'power'"));
  CHECK(has(found, "'maxav' of 'fan'"));
  CHECK(has(found, "the condition 'hp < 3'"));
  CHECK(write(fll, {&system, 1}).text.empty());
}

TEST_CASE("deep nesting in FLL is an error") {
  for (const std::string unit : {"(", "~", "1+", "2^", "sin("}) {
    std::string text = "Function ";
    for (int i = 0; i < 50'000; ++i) text += unit;
    CHECK(has(findings(fll, with(heater, "Constant 10", text)), "operations deep"));
  }
  CHECK(
      has(findings(fll, heater + "rule: if " + std::string(50'000, '(')), "levels of parentheses"));
}

TEST_CASE("a damaged file is either reported or read, and then can be written") {
  std::mt19937 random(1);
  for (const Format format : {fll, Format::fis}) {
    const std::string whole =
        saved(format, load(fll, with(with(heater, "WeightedSum", "WeightedAverage"), "Constant 10",
                                     "Function 2*(cold+1)")));
    for (int i = 0; i < 1000; ++i) {
      std::string text = whole;
      const std::size_t place = random() % text.size();
      const std::size_t from = random() % text.size();
      const std::size_t size = random() % 8;
      text.replace(place, size, whole.substr(from, random() % 8));
      Diagnostics diagnostics;
      const auto found = read(format, text, 0, diagnostics);
      REQUIRE(found.empty() == diagnostics.has_errors());
      diagnostics.located(std::vector<SourceFile>{{"file", text}});
      for (const Format target : {fll, Format::fis}) {
        const Written written = write(target, found);
        if (!written.text.empty()) load(target, written.text);
      }
    }
  }
}

}  // namespace
}  // namespace fuzzysim::formats::systems
