"""eval, run and show, on state machines."""

import shutil
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest
from conftest import ROOT, VILLAGE, fuzzysim, spec, table

GUARDS = ROOT / "examples/guards.yaml"

LOOKOUT = """machines:
  lookout:
    kind: fuzzy
    inputs: [distance]
    states:
      watch: {factors: {speed: [1, 5]}}
      shoot: {factors: {spread: [10, 2]}}
    transitions: {from: watch, to: shoot, two_way: true, when: 'distance is left(5, 2)'}
"""


def test_eval_steps_a_machine_once_a_row():
    rows = table("eval", spec(LOOKOUT), stdin="Distance;Note\n10;a\n6;b\n6;c\n5,8;d\n6,6;e\n10;f\n")
    assert list(rows) == ["distance", "Note", "watch", "shoot", "watch.speed", "shoot.spread"]
    assert list(rows["shoot"]) == pytest.approx([0, 0.5, 0.5, 0.6, 0.2, 0], abs=1e-5)
    assert list(rows["watch.speed"]) == pytest.approx([5, 3, 3, 2.6, 4.2, 5], abs=1e-5)
    assert list(rows["shoot.spread"]) == pytest.approx([10, 6, 6, 5.2, 8.4, 10], abs=1e-5)


def test_eval_gives_what_an_agent_with_that_machine_has():
    path = spec(LOOKOUT + "agents: {a: {machine: lookout, let: {distance: 8 - tick / 100}}}\n"
                "spawn: a\nrun: {duration: 40s, every: 0.1s}")
    states = table("run", path, "--table", "states")
    assert list(states.groupby("tick")["activity"].sum()) == pytest.approx([1] * 401, abs=1e-6)
    assert (states["activity"] > 0).all() and set(states["machine"]) == {"lookout"}
    ran = states.pivot(index="tick", columns="state", values="activity").fillna(0)
    rows = table("eval", path, stdin="distance\n" + "".join(f"{8 - i / 100}\n" for i in range(400)))
    assert list(rows["shoot"]) == pytest.approx(list(ran["shoot"][1:]), abs=1e-5)


def test_a_crisp_machine_counts_its_time_in_rows():
    path = spec("""machines:
  light:
    inputs: [button]
    states: {dark: {}, lit: {}}
    transitions: [{to: lit, when: button}, {to: dark, when: state_time >= 0.2s}]""")
    rows = "button\n0\n1\n0\n0\n0\n"
    assert list(table("eval", path, stdin=rows)["lit"]) == [0, 1, 1, 0, 0]
    why = table("eval", path, "--explain", "--format", "csv", stdin=rows)
    fired = why[(why["part"] == "transition") & (why["value"] > 0)]
    assert list(zip(fired["row"], fired["term"])) == [(2, "lit"), (4, "dark")]


def test_eval_says_why_it_cannot_step_a_machine():
    assert "attack, guarding" in fuzzysim("eval", GUARDS, status=2).stderr
    assert "has no 'inputs'" in fuzzysim("eval", GUARDS, "--name", "burgle", status=2).stderr
    path = spec(LOOKOUT.replace("distance is", "distance([3, 3]) is"))
    assert "spec.yaml:9:" in fuzzysim("eval", path, "distance=1", status=2).stderr


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_the_text_that_was_written():
    path = spec(LOOKOUT.replace("'distance is left(5, 2)'", '"1 < distance\\n  and distance >= 0"')
                .replace("watch", "node").replace("shoot", "graph"))
    for file, wanted in [(path, {"node", "graph", "speed [1, 5]"}),
                         (VILLAGE, {"when: hunger > 0.5"})]:
        dot = fuzzysim("show", file, "--format", "dot").stdout
        svg = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, text=True,
                             check=True)
        assert wanted <= set(ElementTree.fromstring(svg.stdout).itertext())


def test_show_picks_its_format_by_the_name_or_by_what_there_is():
    assert fuzzysim("show", spec(LOOKOUT)).stdout.startswith("digraph")
    assert "<svg" in fuzzysim("show", GUARDS).stdout
    assert fuzzysim("show", GUARDS, "--name", "burgle").stdout.count("subgraph") == 1
    fuzzysim("show", GUARDS, "-o", "all.mmd")
    with open("all.mmd", encoding="utf-8") as file:
        text = file.read()
    assert text.count("subgraph") == 2 and "hit_points #60; 50" in text and "<-->" in text
    assert "dot -Tsvg" in fuzzysim("show", "spec.yaml", "-o", "x.svg", status=2).stderr
    assert "'burgle'" in fuzzysim("show", GUARDS, "--name", "burgel", status=2).stderr
    assert "named as svg" in fuzzysim("show", GUARDS, "--format", "dot", "-o", "x.svg").stderr
