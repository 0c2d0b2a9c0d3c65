"""plan, and what check says of goals that are planned."""

import pytest
from conftest import ROOT, fuzzysim, spec, table

SMITHY = ROOT / "examples/smithy.yaml"


def baker(actions, want="{bread: 2}"):
    return spec(f"""agents:
  baker:
    vars: {{key: false, at: {{one_of: [home, mill]}}}}
    stocks: {{flour: 0, bread: {{capacity: 3}}}}
    goals: {{bake: {{want: {want}}}}}
    actions:
      bake: {{needs: {{at: home}}, effects: {{flour: -1, bread: 1}}}}
""" + "".join(f"      {action}\n" for action in actions))


ERRANDS = ["go: {effects: {at: mill}, cost: 2.5}", "come: {effects: {at: home}, cost: 2.5}",
           "grind: {needs: {at: mill}, effects: {flour: 1}}"]


def test_plan_prints_the_cheapest_steps():
    steps = table("plan", baker(ERRANDS), "--agent", "baker", "--goal", "bake")
    assert list(steps) == ["step", "action", "cost"]
    assert list(steps["action"]) == ["go", "grind", "grind", "come", "bake", "bake"]
    assert list(steps["cost"]) == [2.5, 1, 1, 2.5, 1, 1]
    plan = table("plan", "spec.yaml", "flour=1", "bread=1", "at=mill")
    assert list(plan["action"]) == ["come", "bake"]
    done = fuzzysim("plan", "spec.yaml", "bread=3")
    assert done.stdout == "step,action,cost\n" and "holds already" in done.stderr


@pytest.mark.parametrize("actions, want, reason", [
    (["grind: {needs: {key: true}, effects: {flour: 1}}"], "{bread: 2}",
     "'key' cannot be reached\n  the goal wants 'bread >= 2'\n"
     "  for that, 'bake' needs 'flour >= 1'\n"
     "  for that, 'grind' needs 'key'\n  and no action leads to that"),
    (["grind: {when: night, effects: {flour: 1}}"], "{bread: 2}", "'grind' cannot be used"),
    (["sow: {needs: {bread: 1}, effects: {flour: 1}}"], "{bread: 2}", "it goes in a circle"),
    (["grind: {needs: {key: false}, effects: {flour: 1, key: true}}"], "{bread: 2}",
     "not often enough"),
    (["grind: {needs: {flour: false}, effects: {flour: 1, key: true}}"], "{bread: 1, key: false}",
     "can each be reached, but not together"),
    (ERRANDS, "{bread: 2}, budget: 3", "gave up after 3 states"),
])
def test_plan_says_what_cannot_be_reached(actions, want, reason):
    result = fuzzysim("plan", baker(actions, want), status=1)
    assert result.stdout == "" and reason in result.stderr


@pytest.mark.parametrize("actions, want, finding, status", [
    (ERRANDS, "{bread: 1, key: true}", "no action's effects lead to the 'key'", 1),
    (ERRANDS, "{bread: 4}", "'bread' can never be this", 1),
    ([*ERRANDS, "hum: {effects: {key: true}}"], "{bread: 1}", "no goal has any use for 'hum'", 1),
    (ERRANDS, "{bred: 1}", "did you mean 'bread'?", 2),
    (ERRANDS, "{bread: 1.5}", "a fact counts in whole numbers", 2),
    (["go: {effects: {at: moon}}"], "{bread: 1}", "'moon' is not one of the values", 2),
    (["go: {effects: {flour: true}}"], "{bread: 1}", "how much it changes by", 2),
    (["go: {effects: {flour: 1}, cost: -1}"], "{bread: 1}", "'cost' must be 0 or more", 2),
    (["go: {satisfies: bake}"], "{bread: 1}", "plans serve it", 2),
])
def test_check_finds_flaws_in_plans(actions, want, finding, status):
    assert finding in fuzzysim("check", "--strict", baker(actions, want), status=status).stderr


def test_plan_names_the_choices_when_it_is_not_told():
    assert "trade, recover" in fuzzysim("plan", SMITHY, status=2).stderr
    assert "'edge'" in fuzzysim("plan", SMITHY, "--goal", "trade", "egde=1", status=2).stderr
    assert "nothing is planned" in fuzzysim("plan", ROOT / "examples/village.yaml", status=2).stderr
