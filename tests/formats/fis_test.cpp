#include "formats/systems.hpp"

namespace fuzzysim::formats::systems {
namespace {

constexpr Format fis = Format::fis;

const std::string mamdani = R"([System]
Name='fan'
Type='mamdani'
Version=2.0
NumInputs=2
NumOutputs=1
NumRules=2
AndMethod='min'
OrMethod='max'
ImpMethod='prod'
AggMethod='max'
DefuzzMethod='centroid'

[Input1]
Name='heat'
Range=[0 1]
NumMFs=2
MF1='low':'trimf',[-1 0 1]
MF2='high':'trimf',[0 1 2]

[Input2]
Name='damp'
Range=[0 1]
NumMFs=1
MF1='some':'gaussmf',[0.5 1]

[Output1]
Name='speed'
Range=[0 100]
NumMFs=2
MF1='slow':'trimf',[-100 0 100]
MF2='fast':'trimf',[0 100 200]

[Rules]
1 -1, 1 (0.5) : 1
2 0, 2 (1) : 1
)";

std::string sugeno() {
  std::string text = with(with(mamdani, "mamdani", "sugeno"), "centroid", "wtaver");
  text = with(with(text, "'trimf',[-100 0 100]", "'constant',[10]"), "'trimf',[0 100 200]",
              "'linear',[8 0 16]");
  return with(text, "NumRules=2", "NumRules=3") + "1 0, 1 (1) : 1\n";
}

TEST_CASE("MATLAB's FIS has 101 samples from end to end, and rests in the middle") {
  CHECK(findings(fis, mamdani).empty());
  const fuzzy::System system = load(fis, mamdani);
  CHECK(value(system, {1, 1}) == Approx(67));  // The sum of i² over the sum of i.
  CHECK(value(system, {5, 1}) == 50);
  CHECK(system.inputs[1].terms[0].parameters == std::vector<fuzzy::Formula>{1, 0.5});
  CHECK(saved(fis, system) == mamdani);
}

TEST_CASE("the marks of Octave and fuzzylite bring their meanings, which writing keeps") {
  const fuzzy::System octave = load(fis, with(mamdani, "2 0, 2", "2.3 0, 2"));
  CHECK(value(octave, {1, 1}) == Approx(66.67));
  CHECK(std::isnan(value(octave, {5, 1})));
  CHECK(octave.blocks[0].rules[1].condition.hedge == fuzzy::Hedge::cubed);
  CHECK(has(saved(fis, octave), "2.30 0, 2"));
  CHECK(has(refusals(Format::fll, octave), "the hedge 'cubed'"));

  const fuzzy::System theirs = load(
      fis, with(with(mamdani, "2 0, 2", "2.3 0, 2"), "Range=[0 100]", "Range=[0 100]\nDefault=7"));
  CHECK(value(theirs, {1, 1}) == Approx(66.665));
  CHECK(theirs.blocks[0].rules[1].condition.hedge == fuzzy::Hedge::extremely);
  CHECK(value(load(fis, saved(fis, theirs)), {5, 1}) == 7);
}

TEST_CASE("Sugeno rules with one conclusion are summed by MATLAB and joined by Octave") {
  const std::string text = with(sugeno(), "1 -1, 1", "1 1, 1");
  CHECK(has(findings(fis, text), "11: warning: as in MATLAB"));
  CHECK(value(load(fis, text), {0.5, 1}) == Approx(14));
  const fuzzy::System octave = load(fis, std::string("## Mine\n").append(text));
  CHECK(value(octave, {0.5, 1}) == Approx(15));
  CHECK(value(load(fis, saved(fis, octave)), {0.5, 1}) == Approx(15));
}

TEST_CASE("FIS may have spaces, comments, padding and awkward names") {
  const fuzzy::System system =
      load(fis, with(mamdani, "MF1='low':'trimf',[-1 0 1]",
                     "% cool\n mf1 = '5% : low' : 'TRIMF', [ -1, 0, 1, 0 ] % so"));
  CHECK(system.inputs[0].terms[0].name == "5% : low");
  CHECK(value(system, {1, 1}) == Approx(67));
  CHECK(has(saved(fis, system), "MF1='_5_low':'trimf',[-1 0 1]"));
}

TEST_CASE("all the errors of a FIS file are found, each with its line") {
  std::string text = with(with(mamdani, "NumRules=2", "NumRules=3"), "gaussmf", "gausmf");
  text = with(with(with(text, "[0 1 2]", "[0 1]"), "1 -1, 1", "1 -2, 1"), "2 0, 2", "2, 0 2");
  const std::string found = findings(fis, text);
  CHECK(has(found, "7: error: NumRules is '3', but the file has 2"));
  CHECK(has(found, "19: error: expected 3 numbers for trimf"));
  CHECK(has(found, "(did you mean 'gaussmf'?)"));
  CHECK(has(found, "35: error: expected 0, or the number of one of the 1 terms of 'damp'"));
  CHECK(has(found, "36: error: expected 2 input and 1 output indexes"));
}

TEST_CASE("FIS gets shoulders and mixed rules in another form, and a note of new sampling") {
  using Kind = fuzzy::Condition::Kind;
  fuzzy::System system = load(fis, mamdani);
  system.inputs[0].terms[0] = {"low", fuzzy::Shape::points, {0, 1, 1, 0}};
  std::vector<fuzzy::Rule>& rules = system.blocks[0].rules;
  rules[0].condition = {Kind::any, 0, 0, {}, {rules[0].condition, rules[1].condition}};
  const std::string text = saved(fis, system);
  CHECK(has(text, "'trapmf',[-inf -inf 0 1]"));
  CHECK(has(text, "1 -1, 1 (0.5) : 1\n2 0, 1 (0.5) : 1\n"));
  const Rows rows{{-3, 0}, {0.3, 0.2}, {0.8, 0.9}};
  CHECK(run(load(fis, text), rows) == run(system, rows));
  system.outputs[0].samples = 0;
  CHECK(has(write(fis, {&system, 1}).notes.at(0), "samples 'speed' at 101 points"));
  system.outputs[0].aggregation = fuzzy::Disjunction::sum;
  system.inputs[0].clamp = true;
  CHECK(has(refusals(fis, system), "both 'and' and 'or'"));
  CHECK(has(refusals(fis, system), "the clamp on the input 'heat'"));
}

}  // namespace
}  // namespace fuzzysim::formats::systems
