#include <random>

#include "fcl_support.hpp"
#include "fuzzy/membership.hpp"

namespace fuzzysim::test::fcl {
namespace {

const std::string standard = "(* standard *)";
const std::string jfuzzylogic = "// a comment";
const std::string fuzzylite = "// fuzzylite dialect";

/// Each input's membership in `on` is its value. `y` is line 6, and `rules` line 8.
std::string file(const std::string& first_line, const std::string& y, const std::string& rules) {
  return first_line + R"(
FUNCTION_BLOCK f VAR_INPUT a, b : REAL; c : REAL; END_VAR VAR_OUTPUT y : REAL; END_VAR
FUZZIFY a TERM on := (0, 0) (1, 1); END_FUZZIFY FUZZIFY b TERM on := (0, 0) (1, 1); END_FUZZIFY
FUZZIFY c TERM on := (0, 0) (1, 1); END_FUZZIFY
DEFUZZIFY y
)" + y + "\nEND_DEFUZZIFY RULEBLOCK r\n" +
         rules + "\nEND_RULEBLOCK END_FUNCTION_BLOCK\n";
}

const std::string singletons = "TERM lo := 0; TERM hi := 1; METHOD : COGS; ";

double strength(const std::string& dialect, const std::string& when,
                const std::string& operators = "") {
  const fuzzy::Engine engine(
      system_of(file(dialect, singletons, operators + "RULE 1 : IF " + when + " THEN y IS hi;")));
  return engine.explain(Row{0.75F, 0.5F, 0.25F}).strengths[0][0];
}

double y_of(const std::string& text) {
  return outputs_at(system_of(text), {0.75F, 0.5F, 0.25F})[0];
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST_CASE("The dialect of an FCL file decides how it is sampled") {
  const auto samples = [](const std::string& first_line, const std::string& term) {
    return system_of(file(first_line, "TERM t := " + term + ";", "")).outputs[0].samples;
  };
  CHECK(samples(standard, "(0, 0) (1, 1)") == 0);
  CHECK(samples("/* */", "(0, 0) (1, 1)") == 1000);
  CHECK(samples(standard, "trian 0 1 2") == 1000);
  CHECK(samples(standard, "COSINE 1 2") == 1000);
  CHECK(samples(jfuzzylogic, "Cosine 1 2") == 100);
  CHECK(samples(jfuzzylogic, "(0, 0) (1, 1); DEFAULT := nan") == 100);
  CHECK(samples(fuzzylite, "(0, 0) (1, 1)") == 100);
}

TEST_CASE("In FCL, AND binds tighter than OR except for jFuzzyLogic") {
  const std::string mixed = "a IS on OR b IS on AND c IS on";
  CHECK(strength(standard, mixed) == 0.75);
  CHECK(strength(fuzzylite, mixed) == 0.75);
  CHECK(strength(jfuzzylogic, mixed) == 0.25);
  CHECK(has(load(file(jfuzzylogic, singletons, "RULE 1 : IF " + mixed + " THEN y IS hi;")).warnings,
            "add brackets"));
}

TEST_CASE("In FCL, NOT may stand before a term, a test or a bracket") {
  CHECK(strength(standard, "a IS NOT on") == 0.25);
  CHECK(strength(standard, "NOT c IS on AND a IS on") == 0.75);
  CHECK(strength(standard, "not(b is ON or C is on)") == 0.5);
  CHECK(strength(fuzzylite, "b is not very on") == 0.75);
  CHECK(strength(fuzzylite, "b is any") == 1);
}

TEST_CASE("In FCL, either of AND and OR brings its partner") {
  CHECK(strength(standard, "a IS on OR b IS on", "AND : PROD;") == 0.875);
  CHECK(strength(standard, "a IS on AND b IS on", "OR : BSUM;") == 0.25);
  CHECK(strength(standard, "a IS on OR b IS on", "AND : HAMACHER;") == Approx(1.25 / 1.375));
  CHECK(strength(fuzzylite, "a IS on AND b IS on", "AND : PROD; OR : MAX;") == 0.375);
  CHECK(strength(jfuzzylogic, "a IS on AND b IS on", "AND : PROD; OR : MAX;") == 0.5);
}

TEST_CASE("In FCL, WITH weighs one conclusion in the standard and all of them in the tools") {
  const std::string rule = "RULE 1 : IF a IS on THEN y IS lo, y IS hi WITH 0.5;";
  CHECK(y_of(file(standard, singletons, rule)) == Approx(1.0 / 3));
  CHECK(y_of(file(jfuzzylogic, singletons, rule)) == Approx(0.5));
}

TEST_CASE("FCL's singletons accumulate by ACCU, wherever that stands") {
  const std::string rules =
      "RULE 1 : IF a IS on THEN y IS hi; RULE 2 : IF b IS on THEN y IS hi;"
      "RULE 3 : IF c IS on THEN y IS lo;";
  CHECK(y_of(file(standard, singletons, "ACCU : MAX;" + rules)) == Approx(0.75));
  CHECK(y_of(file(standard, singletons + "ACCU : MAX;", rules)) == Approx(0.75));
  CHECK(y_of(file(standard, singletons, "ACCU : BSUM;" + rules)) == Approx(0.8));
  CHECK(y_of(file(standard, singletons, "ACCU : NSUM;" + rules)) == Approx(1.25 / 1.5));
  CHECK(y_of(file(jfuzzylogic, singletons, "ACCU : NSUM;" + rules)) == Approx(0.8));
  CHECK(y_of(file(jfuzzylogic, singletons, rules)) == Approx(1.25 / 1.5));
  CHECK(y_of(file(fuzzylite, singletons + "ACCU : MAX;", rules)) == Approx(1.25 / 1.5));
  CHECK(y_of(file(standard, "TERM lo := 0; TERM hi := 1; METHOD : LM;", rules)) == 1);
  CHECK(y_of(file(standard, singletons + "TERM too := 1;",
                  "ACCU : MAX; RULE 4 : IF b IS on THEN y IS too;" + rules)) == Approx(0.75));
}

TEST_CASE("Each METHOD of FCL gives its worked value") {
  const auto by = [](const std::string& method) {
    return y_of(file(standard, "TERM t := (0, 0) (2, 1) (8, 0); METHOD : " + method + ";",
                     "RULE 1 : IF b IS on THEN y IS t;"));
  };
  CHECK(by("COG") == Approx(32.0 / 9));
  CHECK(by("CoA") == Approx(3.5).margin(0.01));
  CHECK(by("LM") == Approx(1).margin(0.01));
  CHECK(by("RM") == Approx(5).margin(0.01));
  CHECK(by("MM") == Approx(3).margin(0.01));
}

TEST_CASE("When no FCL rule fires, DEFAULT gives its number and NC the last value") {
  const auto second = [](const std::string& line) {
    return run(system_of(file(standard, singletons + line, "RULE 1 : IF a IS on THEN y IS hi;")),
               {{1, 0, 0}, {0, 0, 0}})[1][0];
  };
  CHECK(second("DEFAULT := -7;") == -7);
  CHECK(second("DEFAULT := NC;") == 1);
  CHECK(second("") == 1);
  CHECK(std::isnan(second("DEFAULT := nan;")));
}

TEST_CASE("jFuzzyLogic's functions and moving terms read the inputs") {
  const auto with = [](const std::string& term) {
    return y_of(file(jfuzzylogic, "TERM t := " + term + ";", "RULE 1 : IF a IS on THEN y IS t;"));
  };
  CHECK(with("FUNCTION 2 ^ 3 ^ 2 - LOG(100) * b + ln(1)") == Approx(63));
  CHECK(with("b") == 0.5);
  CHECK(with("TRIAN c b a; RANGE := (0..1)") == Approx(0.5));
  CHECK(with("SINGLETONS (0, 0.25) (4, 1); METHOD : COGS") == Approx(3));
}

TEST_CASE("Crossed halves of GAUSS2 and DSIGM are as in jFuzzyLogic") {
  const fuzzy::System system =
      system_of(file(standard, "TERM g := GAUSS2 2 1 0 1; TERM d := DSIGM 1 5 1 0;", ""));
  const std::vector<fuzzy::Term>& terms = system.outputs[0].variable.terms;
  CHECK(fuzzy::membership(terms[0], 1) == Approx(std::exp(-0.5)));
  CHECK(fuzzy::membership(terms[0], 2) == Approx(std::exp(-2)));
  CHECK(fuzzy::membership(terms[1], 2) == 0);
  CHECK(system.outputs[0].variable.low == -9);
  CHECK(system.outputs[0].variable.high == 14);
}

TEST_CASE("The standard's local variables, bare truths and several blocks are read") {
  const Loaded loaded = load(R"(function_block one
    var_input p : real; (* RANGE(-1 .. 2) *) end_var  var_output y : real := 3; end_var
    var top : real := 1_000; w : real := 5e-1; end_var
    ruleblock default
      accu : max; rule 1 : if p then y is hi with w; rule 2 : if not p then y is lo; end_ruleblock
    defuzzify y term lo := 0; term hi := top; method : cogs; default := nc; end_defuzzify
    end_function_block function_block two end_function_block)");
  CAPTURE(loaded.errors);
  REQUIRE(loaded.errors.empty());
  REQUIRE(loaded.systems.size() == 2);
  CHECK(loaded.systems[1].name == "two");
  CHECK(loaded.systems[0].inputs[0].low == -1);
  CHECK(loaded.systems[0].outputs[0].fallback == 3);
  CHECK(outputs_at(loaded.systems[0], {0.75F})[0] == Approx(600));
}

TEST_CASE("A broken FCL file gets each line, and what was expected") {
  const auto errors = [](const std::string& y, const std::string& rules) {
    const Loaded loaded = load(file(standard, y, rules));
    CHECK(loaded.systems.empty());
    return loaded.errors;
  };
  const std::string both = errors("TERM t := TRIAN 0 1;", "RULE 1 : IF a IS onn THEN y IS t;");
  CHECK(has(both, "6: expected 3 values after TRIAN, found 2"));
  CHECK(has(both, "8: 'a' has no term 'onn'; did you mean 'on'?"));
  CHECK(has(errors("METHOD : COX;", ""), "6: expected one of COG, COGS"));
  CHECK(has(errors("TERM t := (1, 0) (0, 1);", ""), "6: "));
  CHECK(has(errors("TERM t := 1 TERM u := 2;", ""), "6: expected ';'"));
  CHECK(has(errors("DEFAULT := 1; DEFAULT := 2;", ""), "given twice"));
  CHECK(has(errors("RANGE := (1 .. 0);", ""), "rises"));
  CHECK(has(errors("TERM t := TRIAN c b a;", "RULE 1 : IF a IS on THEN y IS t;"),
            "expected a RANGE"));
  CHECK(has(errors("TERM t := TRIAN 0 1 2; METHOD : COGS;", ""), "to be a singleton"));
  CHECK(has(errors(singletons, "RULE 1 : IF a IS on THEN b IS on;"), "expected an output"));
  CHECK(has(errors(singletons, "RULE 1 : IF a IS on THEN y IS hi WITH b;"), "weight"));
  CHECK(has(errors("(* open", ""), "6: expected '*)'"));
  CHECK(has(load("").errors, "expected a FUNCTION_BLOCK"));
}

TEST_CASE("Deep FCL is refused before it can overflow the stack") {
  for (const std::string piece : {"(", "NOT ", "a IS on OR a IS on AND "}) {
    CHECK(has(load(file(jfuzzylogic, singletons,
                        "RULE 1 : IF " + repeated(piece, 20'000) + "a IS on THEN y IS hi;"))
                  .errors,
              "nested"));
  }
  for (const std::string piece : {"(", "-", "a + ", "SIN("}) {
    CHECK(has(
        load(file(jfuzzylogic, "TERM t := FUNCTION " + repeated(piece, 20'000) + "1;", "")).errors,
        "nested"));
  }
}

TEST_CASE("A damaged FCL file gives either an error or a system that runs") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text =
        file(trial % 2 == 0 ? standard : fuzzylite,
             "TERM t := TRAPE -1 0 1 2; TERM u := Ramp 0 1; RANGE := (0 .. 2); DEFAULT := 0 | NC;",
             "AND : MIN; RULE 1 : IF NOT (a IS on OR b IS NOT on) THEN y IS t, y IS u WITH 0.5;");
    const std::string moved = text.substr(random() % text.size(), random() % 12);
    const std::size_t at = random() % text.size();
    text.replace(at, random() % 12, moved);
    CAPTURE(text);
    const Loaded loaded = load(text);
    CHECK((!loaded.errors.empty() || !loaded.systems.empty()));
    for (const fuzzy::System& system : loaded.systems) run(system, some_rows(system, 1));
  }
}

}  // namespace
}  // namespace fuzzysim::test::fcl
