#include <fmt/format.h>

#include "model/machine_batch.hpp"
#include "support/catch.hpp"

namespace fuzzysim::model {
namespace {

Model machine_model(const std::string& body) {
  return bind(spec::parse("test.yaml", "fuzzysim: 1\n" + body));
}

std::string findings_of(const std::string& body) {
  std::vector<Diagnostic> findings;
  try {
    findings = machine_model(body).warnings;
  } catch (const SpecError& error) {
    findings = error.diagnostics();
  }
  std::string text;
  for (const Diagnostic& each : findings) text += (text.empty() ? "" : "; ") + each.message;
  return text;
}

TEST_CASE("a transition that can never fire is found, and one that can is not") {
  const auto findings_for = [](const std::string& kind, const std::string& when) {
    return findings_of(fmt::format(R"(params: {{hard: false, limit: 2}}
machines:
  m:
    kind: {}
    states: {{a: {{}}, b: {{}}}}
    transitions:
      - {{from: a, to: b, when: fear > 0.9}}
      - {{from: a, to: b, when: '{}'}}
      - {{from: b, to: a, when: night}}
agents:
  x:
    machine: m
    vars: {{fear: {{range: [0, 1]}}, n: 0}}
    stocks: {{wood: 0}})",
                                   kind, when));
  };
  const std::string never = "the transition to 'b' can never fire";
  for (const char* when : {"false", "fear > limit", "n > 5 and n < 3", "night and not night",
                           "0 < wood < 1", "fear is right(3, 1)", "distance([1, 1]) < 0"}) {
    CAPTURE(when);
    CHECK(findings_for("crisp", when) == never);
    CHECK(findings_for("fuzzy", when) == never);
  }
  for (const char* when : {"fear > 0.95", "0.2 * fear"}) {
    CHECK(findings_for("crisp", when) == never);
    CHECK(findings_for("fuzzy", when).empty());
  }
  for (const char* when : {"fear > 0.8", "hard and n > 1", "n > 5 and fear < 3", "chance(1%)",
                           "n / wood else 1", "n is middle(0, 1)", "n >= 3 and n <= 3"}) {
    CAPTURE(when);
    CHECK(findings_for("crisp", when).empty());
  }
}

TEST_CASE("states that nothing enters or leaves are found") {
  const auto findings_for = [](const std::string& last, const std::string& transition) {
    return findings_of("machines: {m: {kind: fuzzy, inputs: [n], states: {a: {}, b: " + last +
                       "}, transitions: [" + transition + "]}}");
  };
  CHECK(findings_for("{}", "{to: b, when: n}") == "the state 'b' is a dead end");
  CHECK(findings_for("{final: true}", "{to: b, when: n}").empty());
  CHECK(findings_for("{}", "{to: b, when: n, two_way: true}").empty());
  CHECK(findings_for("{}", "{to: b, when: n < n - n * n and false, two_way: true}") ==
        "the state 'b' can never be reached; the transition to 'b' can never fire");
}

TEST_CASE("mistakes in machines are named") {
  const auto [machine, message] = GENERATE(table<std::string, std::string>({
      {"{states: {a: {}, b: {}}, transitions: {to: b, when: 1, two_way: true}}",
       "a crisp machine has no two-way transitions"},
      {"{kind: fuzzy, initial: {a: 0.5, b: 0.2}, states: {a: {}, b: {}}}",
       "these shares add up to 0.7, not 1"},
      {"{kind: fuzzy, states: {a: {}}, transitions: {from: a, to: a, when: 1}}",
       "activity cannot flow from a state to itself"},
      {"{inputs: gap, states: {a: {}}}",
       "agent 'x' has no 'gap', which this machine takes as an input"},
      {"{inputs: [], states: {a: {}}, transitions: {from: a, to: a, when: n}}",
       "no variable 'n' in the inputs of machine 'm'"},
      {"{states: {a: {flee: world}, b: {final: true}}, transitions: {to: b, when: done}}",
       "the state 'b' can never be reached; the transition to 'b' can never fire"},
      {"{states: {a: {move: [1, 0], flee: world}}}", "this state already moves by 'move'"},
      {"{states: {a: {move: {direction: [1, 0], speed: a.pace}}}}",
       "the state 'a' has no factor 'pace'"},
      {"{states: {a: {chase: {target: world, grounded: false}}}}",
       "agent 'x' has no 'altitude', which this needs"},
      {"{states: {a: {shoot: {at: world, harms: luck}}}}", "no kind has a variable 'luck'"},
      {"{states: {a: {do: {restart: fuse}}}}", "no timer 'fuse'"},
  }));
  CHECK(findings_of("machines: {m: " + machine + "}\nagents: {x: {machine: m, vars: {n: 0}}}") ==
        message);
}

TEST_CASE("copies of a lone machine step apart, each on its own inputs") {
  const Model model = machine_model(R"(machines:
  m:
    kind: fuzzy
    inputs: {gap: {terms: {near: 'left(0, 1000)'}}}
    initial: {watch: 0.75, tired: 0.25}
    states:
      watch: {factors: {pace: {range: [1, 5], inactive: -1}}}
      tired: {}
      alarm: {}
    transitions:
      - {from: watch, to: alarm, two_way: true, when: gap is near}
      - {from: tired, to: watch, when: state_time >= 0.3s})");
  constexpr std::size_t size = 600;
  MachineBatch batch(model, model.lone_machines[0], size, Seed{1});
  for (std::size_t i = 0; i < size; ++i) batch.input(0)[i] = static_cast<float>(i);
  std::array<std::array<float, size>, 4> out{};
  const std::array<float*, 4> columns = {out[0].data(), out[1].data(), out[2].data(),
                                         out[3].data()};
  batch.step();
  batch.step();
  batch.report(columns);
  CHECK(out[2][0] == 0.75F);
  CHECK(out[3][0] == -1);
  CHECK(out[1][500] == 0.25F);
  CHECK(out[2][500] == 0.5F);
  CHECK(out[3][500] == 2);
  batch.step();
  batch.report(columns);
  CHECK(out[1][500] == 0);
}

}  // namespace
}  // namespace fuzzysim::model
