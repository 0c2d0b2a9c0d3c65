#include <fmt/format.h>

#include "model/inference.hpp"
#include "support/catch.hpp"

namespace fuzzysim::model {
namespace {

Model bound(const std::string& body, const Overrides& overrides = {}) {
  return bind(spec::parse("x.yaml", "fuzzysim: 1\n" + body), overrides);
}

double value_of(const std::string& expression) {
  return bound("params:\n  a: '" + expression + "'").params[0].second.value;
}

/// Each finding as the text that it points at, then its message and hint.
std::string findings(const std::string& body, const Overrides& overrides = {}) {
  std::vector<Diagnostic> found;
  try {
    found = bound(body, overrides).warnings;
  } catch (const SpecError& error) {
    found = error.diagnostics();
  }
  std::string text;
  for (const Diagnostic& each : found) {
    const std::size_t start = each.underline.find('^');
    text += fmt::format("{}<{}> {}{}{}", text.empty() ? "" : "\n",
                        each.excerpt.substr(start, each.underline.size() - start), each.message,
                        each.hint.empty() ? "" : " | ", each.hint);
  }
  return text;
}

std::string in_step(const std::string& step) {
  return findings(R"(objects: {tree: {stocks: {wood: 1}}, rock: {}}
agents:
  a:
    vars: {hunger: 0, job: {one_of: [cook, smith]}, pet: {refers_to: tree}}
    stocks: {wood: 0, gold: 0}
    let: {twice: 2 * hunger}
    goals: {g: {}}
    actions:
      act:
        satisfies: g
        do:
          - )" + step);
}

TEST_CASE("arithmetic, units and logic have their worked values") {
  CHECK(value_of("1 + 2 * 3 ^ 2 - 8 / 4") == 17);
  CHECK(value_of("-2 ^ 2") == -4);
  CHECK(value_of("2min + 250ms + 1h + 1day + 10_000 * 5%") == 4820.25);
  CHECK(value_of("010") == 10);
  CHECK(value_of("0.2 and 0.7") == 0.2);
  CHECK(value_of("0.2 or not 0.25") == 0.75);
  CHECK(value_of("5 and true") == 1);
  CHECK(value_of("1 < 2 <= 2 != 3") == 1);
  CHECK(value_of("ceil(1.2) + floor(-1.2) + round(2.5) + abs(-1)") == 4);
  CHECK(value_of("mod(-1, 3) + clamp(9, 0, 5) + min(4, 2, 3) + max(1, 2)") == 11);
  CHECK(value_of("if(0.5, 1, 1 / 0)") == 1);
  CHECK(value_of("1 / 0 else 7") == 7);
  CHECK(value_of("distance([1, 1], [1, 1] + [1.5, 2] * 2)") == 5);
  CHECK(value_of("log(exp(2)) + sin(0) + cos(0)") == Approx(3));
}

TEST_CASE("parameters follow those that they depend on, in any order") {
  const std::string body =
      "params: {b: a * 2, a: {default: 1, range: [0, 5]}, c: 0.5day}\nworld: {day: {length: b}}";
  const Model model = bound(body, {{"a = 2 + 1"}});
  CHECK(model.params[0].second.value == 6);
  CHECK(model.params[2].second.value == 3);
  CHECK(model.run.duration == 60);
  CHECK(model.hash != bound(body).hash);
  CHECK(model.hash == bound(body + "\nrun: {seed: 9}", {{"a=3"}}).hash);
  CHECK(findings(body, {{"a=9"}}) == "<9> 'a' must be from 0 to 5, not 9");
  CHECK(findings(body, {{"A=1"}}) == "<A> no parameter 'A' | did you mean 'a'?");
  CHECK(findings("params: {a: b, b: a}") == "<a> 'a' ends up depending on itself");
  CHECK(findings("params: {a: time}") ==
        "<time> 'time' has a value only during a run | only parameters can be used here");
}

TEST_CASE("settings outside their bounds are all reported") {
  CHECK(findings(
            "run: {step: 0, seed: 1.5}\nworld: {size: [1e5, 9]}\nfire: {burnout: 0, cell: 10}") ==
        "<0> 'step' must be from 1e-06 to 3600, not 0\n"
        "<1.5> 'seed' must be a whole number from 0 to 9007199254740991, not 1.5\n"
        "<[1e5, 9]> 100000 by 9 cells is over the limit of 16384 a side | use a larger 'cell' or a "
        "smaller world\n"
        "<0> 'burnout' must be below 0");
  CHECK(findings("world: {day: {night: 50%}}") ==
        "<day> the day's phases add up to 120% | unless set, they are 15%, 40%, 15% and 30%");
  CHECK(findings("objects: {a: {}}\nspawn: {kind: a, count: 6e6}") ==
        "<6e6> 'count' must be from 0 to 5000000, not 6000000");
}

TEST_CASE("a wrong name or type in a step points at the word and suggests another") {
  CHECK(in_step("wait: hungr") ==
        "<hungr> no variable 'hungr' in agent 'a' | did you mean 'hunger'?");
  CHECK(in_step("wait_until: job is cok") ==
        "<cok> 'cok' is not one of the values here | did you mean 'cook'?");
  CHECK(in_step("walk_to: nearest(tre)") == "<tre> no kind 'tre' | did you mean 'tree'?");
  CHECK(in_step("walk_to: tree") ==
        "<tree> 'tree' is a kind, not a value | write nearest(tree) or count(tree)");
  CHECK(in_step("wait: pet.wod") ==
        "<wod> no variable 'wod' in object 'tree' | did you mean 'wood'?");
  CHECK(in_step("walk_to: 3") == "<3> expected a place, but this is a number");
  CHECK(in_step("walk_to: [5, 500]") ==
        "<[5, 500]> [5, 500] is outside the world | it spans [0, 0] to [100, 100]");
  CHECK(in_step("wait: job + 1") == "<job + 1> this does arithmetic on a label and a number");
  CHECK(in_step("wait: uniform(1)") ==
        "<uniform(1)> 'uniform' cannot take 1 value | write uniform(low, high)");
  CHECK(in_step("set: {wood: 1}") ==
        "<wood> 'wood' is a stock, so it cannot be set | use take, give, produce or consume");
  CHECK(in_step("set: {twice: 1}") == "<twice> 'twice' is a 'let', so it cannot be changed");
  CHECK(in_step("set: {pet: nearest(rock)}") ==
        "<nearest(rock)> this is never of a kind that the variable refers to");
  CHECK(in_step("{take: {gold: 1}, from: pet}") ==
        "<gold> the other side never has a stock of 'gold'");
  CHECK(in_step("wait: 1 / 0") == "<1 / 0> this has no value: it divides by 0, or the like");
}

TEST_CASE("a kind's declarations are checked") {
  CHECK(findings("agents: {a: {let: {b: c, c: b}}}").find("ends up depending on itself") !=
        std::string::npos);
  CHECK(findings("agents: {a: {vars: {b: c, c: 1}}}") ==
        "<c> 'c' has no value yet | a start can use the variables declared above it");
  CHECK(findings("agents: {a: {vars: {x: 1}}}") == "<x> 'x' is built in | choose another name");
  CHECK(findings("agents: {a: {vars: {v: {start: 2, range: [0, 1]}}}}") ==
        "<2> 'v' must be from 0 to 1, not 2");
  CHECK(findings("agents: {a: {triggers: {t: {when: true, do: {wait: 1}}}}}") ==
        "<wait> 'wait' belongs in an action or a state | triggers and events are over at once");
}

TEST_CASE("what would only show in a run, or never, is found before it") {
  const std::string too_early =
      "<a> 'a' has no value yet | the world's variables start first, and then the layers in their "
      "order";
  CHECK(findings("world: {layers: {b: a else 9, a: 3}}") == too_early);
  CHECK(findings("world: {vars: {v: a}, layers: {a: 3}}") == too_early);
  CHECK(findings("world: {layers: {a: {start: 3, rate: b}, b: a}}").empty());
  CHECK(findings("params: {time: 9}") ==
        "<time> this hides the built-in 'time' | choose another name");
  CHECK(findings("agents: {a: {path_cost: 0}}") == "<0> 'path_cost' must be above 0, not 0");
  CHECK(findings("objects: {a: {}, b: {}}\nspawn: [{kind: a, count: 5e6}, b, a]") ==
        "<b> this passes the limit of 5000000 entities");
}

TEST_CASE("an error in a declaration causes no other where it is used") {
  CHECK(findings("params: {p: 1 +}\nagents: {a: {speed: p * v * l, vars: {v: {one_of: []}}, let: "
                 "{l: nope}}}") ==
        "<}> expected a value, but the text ends\n"
        "<one_of> 'one_of' needs at least one name\n"
        "<nope> no variable 'nope' in agent 'a'");
}

TEST_CASE("goals that nothing satisfies, and states that nothing reaches, get warnings") {
  CHECK(findings("machines: {m: {states: {a: {}, b: {}}}}\nagents: {a: {goals: {g: {}}}}") ==
        "<b> the state 'b' can never be reached\n<g> no action satisfies the goal 'g'");
}

TEST_CASE("a variable named speed gets a warning unless the agent's speed is given") {
  CHECK(findings("agents: {a: {vars: {speed: 9}}}") ==
        "<speed> this does not set how fast 'a' walks | for that, give the agent 'speed: speed'");
  CHECK(findings("agents: {a: {speed: speed, vars: {speed: 9}}, b: {extends: a}}").empty());
  CHECK(findings("objects: {a: {vars: {speed: 9}}}").empty());
}

TEST_CASE("the on_fail of a cast gets a warning outside an action") {
  const std::string power = "powers: {zap: {do: {log: zapped}}}\n";
  const std::string cast = "{cast: zap, on_fail: {log: refused}}";
  CHECK(findings(power + "agents: {a: {triggers: {t: {when: night, do: " + cast + "}}}}")
            .starts_with("<on_fail> this never runs"));
  CHECK(findings(power + "agents: {a: {goals: {g: {}}, actions: {c: {satisfies: g, do: " + cast +
                 "}}}}")
            .empty());
}

TEST_CASE("an effect that cannot come about gets a warning") {
  const auto acting = [](const std::string& fact, const std::string& body) {
    return findings(fmt::format(R"(params: {{armed: false}}
machines: {{endless: {{states: {{s: {{}}}}}}, ending: {{states: {{s: {{final: true}}}}}}}}
agents:
  a:
    vars: {{ok: false, spot: {{type: place}}}}
    goals: {{g: {{want: {{{0}: true}}}}}}
    actions: {{x: {{effects: {{{0}: true}}, {1}}}}})",
                                fact, body));
  };
  CHECK(acting("ok", "machine: endless").ends_with("so the action never ends"));
  CHECK(acting("ok", "machine: ending").empty());
  CHECK(acting("spot", "do: {wait: 1s}").ends_with("'set' that in a step"));
  CHECK(acting("spot", "do: {set: {spot: position}}").empty());
  CHECK(acting("armed", "do: {wait: 1s}").ends_with("use a variable"));
}

TEST_CASE("a state that cannot do what it seems to gets a warning") {
  const auto in_action = [](const std::string& state, const std::string& when = "night") {
    return findings("machines: {m: {states: {s: " + state + ", t: {final: true}}, " +
                    "transitions: {from: s, to: t, when: " + when + R"(}}}
agents: {a: {vars: {hit_points: 1}, goals: {g: {}}, actions: {x: {satisfies: g, machine: m}}}})");
  };
  CHECK(
      in_action("{wander: 5, final: true}").starts_with("<final> the movement of 's' has no end"));
  CHECK(in_action("{wander: 5, final: true, do: {wait: 1s}}").empty());
  CHECK(in_action("{shoot: [1, 1], final: true}").starts_with("<s> 's' is done as soon as"));
  CHECK(in_action("{shoot: [1, 1]}", "done").starts_with("<s> 's' is done as soon as"));
  CHECK(in_action("{shoot: [1, 1]}").empty());
  CHECK(in_action("{move_to: random_point()}").starts_with("<random_point()> this is another"));
  const std::string chase = "{chase: {target: [1, 1], within: 10}, shoot: {at: [1, 1], range: ";
  CHECK(in_action(chase + "10}}").starts_with("<10> this may fall short"));
  CHECK(in_action(chase + "11}}").empty());
}

TEST_CASE("a shape that is all outside the world gets a warning") {
  const auto is_outside = [](const std::string& body) {
    return findings(body).find("all of this is outside the world") != std::string::npos;
  };
  CHECK(is_outside("events: {at: 0s, ignite: [111, 50], radius: 10}"));
  CHECK(!is_outside("events: {at: 0s, ignite: [109, 50], radius: 10}"));
  CHECK(is_outside("world: {obstacles: {box: [[-9, 0], [-1, 50]]}}"));
  CHECK(is_outside("world: {water: {line: [[0, 105], [50, 105]], width: 8}}"));
  CHECK(!is_outside("world: {water: {line: [[0, 105], [50, 105]], width: 12}}"));
}

TEST_CASE("a river that is narrower than the fire's cells gets a warning") {
  const std::string river = "world: {water: {line: [[50, 0], [50, 100]], width: 8}}\n";
  CHECK(findings(river + "fire: {cell: 10}").find("fire can cross this") != std::string::npos);
  CHECK(findings(river + "fire: {cell: 8}").empty());
  CHECK(findings("world: {obstacles: {circle: [9, 9], radius: 1}}\nfire: {cell: 10}").empty());
}

TEST_CASE("names that double at every level do not take for ever") {
  std::string body = "agents:\n  a:\n    speed: l40\n    let:\n      l0: uniform(0, 1)\n";
  for (int i = 1; i <= 40; ++i) body += fmt::format("      l{0}: l{1} + l{1}\n", i, i - 1);
  CHECK(findings(body).empty());
}

TEST_CASE("a rule may hedge, weigh, conclude twice, and test anything of its inputs") {
  const Model model = bound(R"(params: {limit: 8}
fuzzy:
  f:
    inputs:
      v: {range: [0, 10], terms: {mid: 'middle(5, 2)'}}
    outputs:
      a: &out
        range: [0, 10]
        defuzzify: maxav
        default: -1
        terms: {low: 'middle(2, 1)', high: 'points([7, 0], [8, 1], [9, 0])'}
      b: *out
    rules:
      - if v is very mid then a is low and b is high
      - if v is right(4, 2) and not v > limit then a is high with 0.75
)");
  const std::vector<float> in = {4, 9};
  std::vector<float> a(2);
  std::vector<float> b(2);
  Inference(model).evaluate(0, std::vector{in.data()}, std::vector{a.data(), b.data()}, 2);
  CHECK(a[0] == Approx(0.25 * 2 + 0.75 * 8));
  CHECK(b[0] == Approx(8));
  CHECK(a[1] == -1);
}

}  // namespace
}  // namespace fuzzysim::model
