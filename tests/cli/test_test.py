"""The `test` command: finding scenarios, seeds, baselines, git, and reports."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import ROOT, fuzzysim, spec

CAT = """agents:
  cat:
    vars:
      tired: {start: 10 * id, rate: pace}
    goals:
      nap: {when: tired > 50}
      hunt: {when: night}
    actions:
      doze: {satisfies: nap, do: [wait: 5s, set: {tired: 0}]}
      prowl: {satisfies: hunt, do: {wait: 5s}}
"""
HOUSE = """include: parts/cat.yaml
params: {pace: 1}
run: {duration: 100s}
spawn: {kind: cat, count: 3}
metrics:
  tired: sum(cat, tired)
  cats: count(cat)
"""


@pytest.fixture
def house():
    spec(CAT, "parts/cat.yaml")
    return spec(HOUSE, "house.yaml")


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def report(*words, status=0):
    return fuzzysim("test", *words, status=status).stdout


def names_in(text):
    return re.findall(r"^(?:ok|FAIL|ERROR) +(\S+?):? ", text + " ", re.MULTILINE)


def git(*words):
    subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *words],
                   check=True, capture_output=True)


def test_finding_no_test_is_an_error(house):
    Path("empty").mkdir()
    for words in (["empty"], ["."], ["house.yaml"], [".", "--update", "--filter", "barn"]):
        assert "no test found" in fuzzysim("test", *words, status=2).stderr
    assert "there is no house.baseline" in report(".", "--require-baselines", status=1)


def test_only_scenarios_are_found_and_shards_cover_them(house):
    Path("ci.yml").write_text("jobs: {run: fuzzysim test, [broken")
    spec("expect: {always: false}", ".hidden/old.yaml")
    for name in ("a", "b/c", "b/d"):
        spec("run: {duration: 1s}\nexpect: {always: true}", f"{name}.yaml")
    everything = names_in(report(".", "house.yaml", "--update"))
    assert everything == ["a.yaml", "b/c.yaml", "b/d.yaml", "house.yaml"]
    assert sorted(sum((names_in(report(".", "--shard", f"{i}/5")) for i in range(1, 6)),
                      [])) == everything
    assert names_in(report(".", "--filter", "B/*.yaml")) == everything[1:3]
    fuzzysim("test", ".", "--shard", "0/2", status=2)
    assert "did you mean 'pace'" in fuzzysim("test", ".", "--set", "pase=2", status=2).stderr
    assert "3 passed, 1 failed" in report(".", "--set", "pace=2", status=1)


def test_two_scenarios_cannot_share_a_baseline():
    for name in ("a.yaml", "a.yml"):
        spec("fire: {}\nevents: {at: 0s, ignite: [1, 1]}", name)
    assert "would share the baseline" in fuzzysim("test", ".", "--update", status=2).stderr
    assert not Path("a.baseline").exists()


def test_a_broken_spec_does_not_hide_the_others(house):
    spec("expect: {always: no_such_thing}", "bad.yaml")
    spec("run: {duration: 1s}\nexpect: {always: true, from: 2s}", "late.yaml")
    result = fuzzysim("test", ".", "--update", status=2)
    assert "1 passed, 2 could not be read" in result.stdout
    assert "bad.yaml:2:18: error" in result.stderr
    assert "starts after the run has ended" in result.stderr


def test_a_failure_prints_commands_that_work():
    spec(CAT, "my parts/cat.yaml")
    spec(
        HOUSE.replace("parts/", "") + "expect: {each: cat, always: tired < 58}",
        "my parts/it's.yaml")
    text = report("my parts", "--set", "pace=1 + 1", status=1)
    assert re.search(r"at tick 14[01] \(.*\), for cat 3, this does not hold", text)
    again, run, why = (shlex.split(line) for line in re.findall(r": +fuzzysim (.*)", text))
    assert report(*again[1:], status=1) == text
    fuzzysim(*run)
    assert "It keeps the goal 'nap'" in fuzzysim(*why).stdout


def test_a_share_of_seeds_is_counted_alike_at_any_number_of_jobs():
    body = ("run: {duration: 0s, seed: 11}\nworld: {vars: {coin: 'uniform(0, 1)'}}\n"
            "metrics: {coin: world.coin}\n")
    spec(body)
    coins = [
        float(fuzzysim("run", "spec.yaml", "--seed", seed).stdout.split(",")[-1])
        for seed in range(11, 61)
    ]
    held = sum(coin < 0.7 for coin in coins)
    spec(body + f"expect: {{finally: coin < 0.7, seeds: 50, share: {2 * held}%}}")
    report("spec.yaml")
    spec(body + f"expect: {{finally: coin < 0.7, seeds: 50, share: {2 * held + 1}%}}")
    text = report("spec.yaml", "--jobs", 1, status=1)
    assert f"it holds with {held} of 50 seeds, and must with {held + 1}" in text
    assert f"--seed {11 + next(i for i, coin in enumerate(coins) if coin >= 0.7)} " in text
    assert report("spec.yaml", "--jobs", 4, status=1) == text


def test_a_baseline_names_the_first_tick_and_the_metrics(house):
    report(".", "--update")
    written = Path("house.baseline").read_text()
    assert "at 0s  tired=60  cats=3\n" in written and len(written) < 4000
    assert "note" not in report(".", "--update")
    edit("parts/cat.yaml", "rate: pace", "rate: 'if(id == 1 and tick == 123, 9, pace)'")
    text = report(".", status=1)
    assert "the run first differs at tick 124 (12.4s)" in text
    assert "tired: 105 -> 105.8 at 15s" in text and "cats:" not in text and "engine" not in text
    assert Path("house.baseline").read_text() == written


def test_what_changes_no_behaviour_keeps_a_baseline(house):
    report(".", "--update")
    edit("parts/cat.yaml", "  cat:\n", "  cat:  # a comment\n    look: animal\n")
    edit(house, "metrics:", "expect: {always: cats == 3}\nmetrics:\n  more: 1")
    baseline = Path("house.baseline")
    baseline.write_bytes(b"\xef\xbb\xbf" + baseline.read_bytes().replace(b"\n", b" \r\n\r\n"))
    assert "lacks the metric 'more'" in report(".")
    edit(house, "  cats: count(cat)\n", "")
    edit(house, "always: cats == 3", "always: true")
    assert "the metric 'cats' is gone" in report(".", status=1)


def test_a_tolerance_lets_metrics_move_so_far(house):
    edit(house, "metrics:", "baseline: {tolerance: 10%, margins: {cats: 1}}\nmetrics:")
    edit(house, "100s", "15s")
    report(".", "--update")
    assert "marks" not in Path("house.baseline").read_text()
    report(".", "--set", "pace=1.2")
    assert "metrics leave their tolerance at tick 50 (5s)" in report(".", "--set", "pace=1.6",
                                                                     status=1)


def test_a_changed_engine_is_reported_as_that(house):
    report(".", "--update")
    edit("house.baseline", "\nengine ", "\nengine 9")
    report(".")
    edit("house.baseline", "tired=60 ", "tired=61 ")
    assert re.search("the engine has changed.*the spec is as it was", report(".", status=1))


@pytest.mark.parametrize(
    "old, new, message",
    [("\nend\n", "\n", "cut short"),
     ("\nseed", "\n<<<<<<< HEAD\nseed", ":5: error: a merge has left a conflict"),
     ("baseline 1", "baseline 2", "use a later one"),
     ("cats=3", "cats=3,0", ":9: error: expected METRIC=NUMBER"),
     ("\nmarks ", "\nmarks A", "there are too many")])
def test_a_damaged_baseline_is_an_error_until_it_is_updated(house, old, new, message):
    report(".", "--update")
    edit("house.baseline", old, new)
    assert message in fuzzysim("test", ".", status=2).stderr
    report(".", "--update")
    report(".")


def test_a_baseline_of_the_first_version_holds():
    for ending in ("yaml", "baseline"):
        shutil.copy(ROOT / f"tests/record/version_1.{ending}", ".")
    result = fuzzysim("test", ".")
    assert "1 passed" in result.stdout


def test_against_shows_who_first_acted_differently_and_why(house):
    assert "git repository" in fuzzysim("test", ".", "--against", "HEAD", status=2).stderr
    git("init")
    git("add", ".")
    git("commit", "-m", "cats")
    assert "no revision" in fuzzysim("test", ".", "--against=--help", status=2).stderr
    report(".", "--against", "HEAD", "--artifacts", "out")
    assert not Path("out").exists()
    edit("parts/cat.yaml", "tired > 50", "tired > 45.05")
    spec("spawn: a\nagents: {a: {}}", "new.yaml")
    text = report(".", "--against", "HEAD", "--artifacts", "out", status=1)
    assert "first to act differently: cat 3, at tick 151 (15.1s)" in text
    assert "It takes up the goal 'nap'" in text and "new.yaml: it was not there then" in text
    assert "tired > 50 -> false" in Path("out/house/explain-old.txt").read_text()
    assert "tired > 45.05 -> true" in Path("out/house/explain-new.txt").read_text()
    assert Path("out/house/diff.txt").read_text() in fuzzysim("diff", "old.fzr", "new.fzr",
                                                              cwd="out/house", status=1).stdout
    report("house.yaml", "--update")
    assert "it has changed since HEAD" in report("house.yaml", "--against", "HEAD")


def test_coverage_adds_up_over_scenarios(house):
    assert "1 of 2 goals, 1 of 2 actions\nnever fired:\n  parts/cat.yaml:8: goal hunt\n" in report(
        ".", "--update", "--coverage")
    spec("include: ../house.yaml\nrun: {duration: 1day}", "long/night.yaml")
    assert "coverage: 2 of 2 goals, 2 of 2 actions\n\n" in report(".", "--update", "--coverage")


def test_junit_holds_any_text(house):
    spec('''run: {duration: 1s}
expect:
  - {name: "<b> & \\"c\\" ]]> \\x01", always: time < 0.5}
  - always: true''', "a&b.yaml")
    spec("spawn: a\nagents: {a: {vars: {v: {rate: 1 / (5 - tick)}}}}\nexpect: {always: true}",
         "nan.yaml")
    report(".", "--junit", "reports/r.xml", status=1)
    root = ElementTree.parse("reports/r.xml").getroot()
    assert [root.get(key) for key in ("tests", "failures", "skipped")] == ["5", "2", "2"]
    case = root.find("testsuite[@name='a&b.yaml']/testcase")
    assert case.get("name").startswith('<b> & "c" ]]>') and case.get("line") == "4"
    assert "at tick 5 (0.5s)" in case.find("failure").get("message")
    fuzzysim("test", ".", "--junit", "house.yaml", status=2)


GRUB = """run: {step: 1s, duration: 9s}
agents:
  grub:
    triggers: {hatch: {when: time >= 3, do: {become: moth}}}
  moth:
    triggers: {hum: {when: time >= 5, do: {log: hum}}}
spawn: grub
"""


@pytest.mark.parametrize("expectation, status", [
    ("each: grub, never: happens(become)", 1),
    ("each: grub, eventually: happens(become)", 0),
    ("each: grub, eventually: happens(log)", 1),
    ("each: [grub, moth], eventually: happens(log)", 0),
    ("never: any(grub where happens(die))", 2)])
def test_one_who_becomes_another_kind_gets_a_last_look(expectation, status):
    report(spec(GRUB + "expect: {%s}" % expectation), status=status)


def test_a_wait_longer_than_the_run_is_noted():
    text = report(spec(GRUB + "expect: {each: [grub, moth], whenever: true, then: false, "
                       "within: 1h}"))
    assert "early enough to fail" in text and "each: [grub, moth], whenever" in text


def test_a_scenario_without_its_version_is_not_passed_over(house):
    Path("forgot.yaml").write_text("run: {duration: 1s}\nexpect: {always: false}")
    assert "format version" in fuzzysim("test", ".", "--update", status=2).stderr


def test_rules_in_a_branch_not_taken_have_not_fired():
    body = """include: %s
params: {asks: false}
run: {duration: 1s}
agents:
  guest:
    vars: {mood: 1, paid: {rate: 'if(asks and mood > 0 or mood > 5, tipper(mood, mood), 0)'}}
spawn: guest
expect: {always: true}
""" % (ROOT / "examples/tipper.yaml")
    assert "coverage: 0 of" in report(spec(body), "--coverage")
    assert "coverage: 0 of" not in report(spec(body), "--coverage", "--set", "asks=true")


def test_a_baseline_that_its_scenario_has_left_gets_a_warning(house):
    assert "warning" not in fuzzysim("test", ".", "--update").stderr
    assert "warning" not in fuzzysim("test", ".").stderr
    house.rename("home.yaml")
    assert "house.baseline: warning: no scenario" in fuzzysim("test", ".", "--update").stderr
