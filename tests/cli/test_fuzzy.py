"""eval, convert, show and check on fuzzy systems, from every format."""

import io
import json
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import PROGRAM, ROOT, fuzzysim, spec, table

TIPPER = ROOT / "examples/tipper.yaml"
HOLDING = """Engine: Fan control
InputVariable: temp
  range: 0 40
  term: hot Ramp 20 40
OutputVariable: fan
  range: 0 100
  defuzzifier: WeightedSum TakagiSugeno
  default: 1
  lock-previous: true
  term: on Constant 100
RuleBlock:
  activation: General
  rule: if temp is hot then fan is on
"""
EVERYTHING = """
params: {limit: 8}
fuzzy:
  all:
    about: "a \\"quoted\\" note: # here"
    inputs:
      a:
        range: [0, 10]
        clamp: true
        terms:
          low: trapezoid(-inf, -inf, 2, 6)
          mid: gaussian(5, limit / 4, height = 0.9)
          wavy: formula(abs(sin(x - (1 - b))) ^ 2 / (2 * 1))
      b: {range: [-inf, inf], terms: {near: 'left(a, 3)', edge: 'step(1, inf)'}}
    outputs:
      u:
        range: [0, 1]
        defuzzify: bisector
        aggregate: probor
        merge: rules
        samples: 50
        terms: {lo: 'z_shape(0, 0.6)', hi: 'sigmoid(0.6, 9)'}
      v:
        range: [-9, 9]
        defuzzify: weighted_average
        default: none
        hold: true
        terms: {line: 'linear(1, -2, 0.5)', echo: 'formula(-u * -2 + gt(a, 3))'}
    blocks:
      - name: first one
        and: product
        or: einstein
        implication: product
        habits: fuzzylite
        rules:
          - if a is very low and (b is near or a is not mid) then u is seldom lo with 0.5
          - if not (a is wavy and b is edge) then u is hi and v is line
          - if (a + 1) * 2 > limit and (a is low or b is near) is very true then u is lo
      - {activation: 'threshold(gt, 0.2)', rules: [if u is hi and a is any then v is echo]}
      - {enabled: false, activation: highest(1), rules: [if true then v is line]}
"""


def grid(**axes):
    return pd.MultiIndex.from_product(axes.values(), names=axes).to_frame().to_csv(index=False)


@pytest.mark.parametrize("ending", ["fll", "FCL", "fis", "yaml"])
def test_a_system_keeps_its_results_through_every_format(ending):
    rows = grid(service=np.linspace(0, 10, 9), food=np.linspace(0, 10, 9))
    fuzzysim("convert", TIPPER, "-o", f"there.{ending}")
    fuzzysim("convert", f"there.{ending}", "-o", "back.yaml")
    fuzzysim("check", "--strict", f"there.{ending}", "back.yaml")
    original, there, back = (table("eval", path, stdin=rows)
                             for path in (TIPPER, f"there.{ending}", "back.yaml"))
    assert there.equals(back)
    assert (there.tip - original.tip).abs().max() < 0.05 and original.tip.nunique() > 20


def test_yaml_holds_every_feature_and_is_written_the_same_twice():
    rows = grid(a=np.linspace(-1, 11, 13), b=[0, 1, 4, 9])
    fuzzysim("convert", spec(EVERYTHING), "-o", "once.yaml")
    fuzzysim("convert", "once.yaml", "-o", "twice.yaml")
    assert Path("once.yaml").read_text() == Path("twice.yaml").read_text()
    results = table("eval", "spec.yaml", stdin=rows)
    assert results.equals(table("eval", "twice.yaml", stdin=rows))
    assert results.u.nunique() > 5 and results.v.nunique() > 20


def test_what_a_format_cannot_hold_is_refused_by_name_and_nothing_is_written():
    said = fuzzysim("convert", ROOT / "examples/agents/danger.yaml", "-o", "x.fis", status=2).stderr
    assert "danger.yaml:" in said and "maxav" in said
    said = fuzzysim("convert", ROOT / "examples/village.yaml", "-o", "x.yaml", status=2).stderr
    assert "'agents' would be lost" in said
    assert "must end in" in fuzzysim("convert", TIPPER, "-o", "x.txt", status=2).stderr
    assert list(Path().iterdir()) == []


def test_convert_says_how_much_coarser_sampling_changes_an_output():
    narrow = spec(TIPPER.read_text().split("fuzzysim: 1\n")[1].replace(
        "middle(20, 5)", "middle(20.1, 0.05)"))
    assert "warning: 'tip' gains or loses" in fuzzysim("convert", narrow, "-o", "x.fis").stderr
    said = fuzzysim("convert", TIPPER, "-o", "x.fis").stderr
    assert "note: 'tip' changes by up to" in said and "warning" not in said


def test_convert_writes_nothing_that_it_cannot_read():
    path = spec("fuzzy: {f: {inputs: {a: {range: [0, 1]}}}}")
    fuzzysim("convert", path, "-o", "x.fll", status=2)
    assert not Path("x.fll").exists()


def test_an_included_system_takes_no_name_that_is_in_use():
    Path("min.fll").write_text(HOLDING)
    Path("second.fll").write_text(HOLDING.replace("Constant 100", "Constant 10"))
    path = spec("include: [min.fll, second.fll]\nworld:\n  vars:\n"
                "    v: min(Fan_control(40), 999) + second(40)\nmetrics: {m: v}")
    assert "this system is called 'second'" in fuzzysim("check", path).stderr
    assert table("run", path, "--duration", "0").m[0] == 110


def test_an_included_controller_is_one_line_in_an_agent_and_each_holds_its_own_output():
    Path("my fan.fll").write_text(HOLDING)
    path = spec("""
include: my fan.fll
agents:
  room:
    vars: {peak: 0, temp: 0, power: 0}
    triggers:
      control:
        while: true
        do: [set: {temp: 'if(tick == 2, peak, 0)'}, set: {power: my_fan}]
spawn: {kind: room, count: 2, with: {peak: 25 + 10 * index}}
run: {duration: 0.5s, every: 0.1s}
""")
    fuzzysim("compile", path, "-o", "x.fzm")
    Path("my fan.fll").unlink()
    rooms = table("run", "x.fzm", "--table", "agents")
    assert rooms[rooms.id == 1].power.tolist() == [0, 1, 1, 25, 25, 25]
    assert rooms[rooms.id == 2].power.tolist() == [0, 1, 1, 75, 75, 75]


def test_a_held_output_carries_from_row_to_row_across_blocks():
    Path("fan.fll").write_text(HOLDING)
    fan = table("eval", "fan.fll", stdin="temp\n0\n30\n" + "0\n" * 600).fan
    assert fan[0] == 1 and (fan[1:] == 50).all()


def test_other_columns_pass_through_as_they_are():
    rows = 'note;Food;tip;SER-VICE\r\n"a;""b""";1,5;007;2\r\n\r\n=1+1;2;-3.50;3\r\n;2;4;3\r\n'
    lines = fuzzysim("eval", TIPPER, stdin=rows).stdout.splitlines()
    assert [line.rsplit(",", 1)[0] for line in lines] == [
        "note,food,tip_in,service", '"a;""b""",1.5,007,2', "'=1+1,2,-3.50,3", ",2,4,3"]
    objects = json.loads(fuzzysim("eval", TIPPER, "--format", "json", stdin=rows).stdout)
    assert [(row["note"], row["tip_in"]) for row in objects] == [
        ('a;"b"', "007"), ("=1+1", "-3.50"), (None, 4)]


@pytest.mark.parametrize("rows", [
    "service food\n2 3\n7 8\n",
    "\ufeff#a comment\r\n\r\nfood  service tip\r\n3.000 2.000 nan\r\n 8 7 1 # why",
    "2 3\n7\t8\n",
    "# two rows\n2 3 0\n7 8 0\n",
    "# food service\n3 2\n8 7\n",
])
def test_fld_is_read_with_or_without_a_header(rows):
    expected = table("eval", TIPPER, stdin="service,food\n2,3\n7,8\n")
    assert table("eval", TIPPER, stdin=rows)[expected.columns].equals(expected)


@pytest.mark.parametrize("rows", [
    "Marks for service and food\nservice,food\n2,3\n7,8\n",
    "service and food\n\nMarch 2024\nService;Food\n2;3\n7;8\n",
    "Marks for service and food\nservice\tfood\n2\t3\n7\t8\n",
])
def test_a_title_that_names_the_inputs_is_no_header_of_fld(rows):
    expected = table("eval", TIPPER, stdin="service,food\n2,3\n7,8\n")
    assert table("eval", TIPPER, stdin=rows).values.tolist() == expected.values.tolist()


@pytest.mark.parametrize("rows, said", [
    ("service food\n1 x\n", "stdin:2: error: column 'food': expected a number, not 'x'"),
    ("service food\n1 2\n\n3 x\n", "stdin:4: error: column 'food': expected a number, not 'x'"),
    ("1 2\n3\n", "stdin:2: error: expected 2 values (service food), but this row has 1"),
])
def test_a_bad_fld_cell_gets_its_row_and_column(rows, said):
    assert said in fuzzysim("eval", TIPPER, stdin=rows, status=2).stderr


def test_a_row_is_answered_before_the_next_is_sent():
    with subprocess.Popen([PROGRAM, "eval", TIPPER], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True, bufsize=1) as process:
        process.stdin.write("service,food\n5,5\n")
        assert process.stdout.readline() == "service,food,tip\n"
        assert process.stdout.readline().startswith("5,5,")


def test_explain_accounts_for_the_output():
    words = ["eval", TIPPER, "service=6", "food=8"]
    why = table(*words, "--explain", "--format", "csv").set_index(["part", "name", "term"]).value
    assert why["membership", "service", "good"] == pytest.approx(0.75)
    assert why["clipped", "tip", "average"] == pytest.approx(0.75)
    assert why["output"].iloc[0] == pytest.approx(table(*words).tip[0])
    assert "0.750  if service is good then tip is average" in fuzzysim(*words, "--explain").stdout


def test_check_finds_a_hole_that_eval_confirms():
    path = spec(TIPPER.read_text().split("fuzzysim: 1\n")[1].replace(
        "      - if service is good then tip is average\n", ""))
    said = fuzzysim("check", "--strict", path, status=1).stderr
    assert "no rule" in said and "average" in said
    assert pd.isna(table("eval", path, "service=5", "food=5").tip[0])


def test_combs_reports_the_error_that_eval_shows():
    said = fuzzysim("convert", ROOT / "examples/attack.yaml", "--combs", "-o", "small.yaml")
    assert "6 rules in place of 9" in said.stderr
    mean, largest = (float(said.stderr.split(label)[1].split()[0].rstrip(","))
                     for label in ("mean error", "largest"))
    rows = grid(distance=np.linspace(0, 50, 41), ammo=np.linspace(0, 40, 41))
    error = (table("eval", "small.yaml", stdin=rows).desire
             - table("eval", ROOT / "examples/attack.yaml", stdin=rows).desire).abs()
    assert error.mean() == pytest.approx(mean, rel=0.1)
    assert error.max() == pytest.approx(largest, rel=0.1)


def test_show_draws_svg_in_which_names_stay_text():
    Path("x.fll").write_text(HOLDING.replace("Fan control", "<script>&\"x"))
    root = xml.parse(io.StringIO(fuzzysim("show", "x.fll").stdout)).getroot()
    text = " ".join(root.itertext())
    assert root.tag.endswith("svg") and "<script>&\"x" in text and "hot" in text
    fuzzysim("show", TIPPER, "food=8", "-o", "t.svg")
    assert "food = 8" in " ".join(xml.parse("t.svg").getroot().itertext())


def test_a_broken_file_gets_its_line():
    Path("x.fll").write_text(HOLDING.replace("Ramp", "Rump"))
    assert fuzzysim("check", "x.fll", status=2).stderr.startswith("x.fll:4:13: error:")
