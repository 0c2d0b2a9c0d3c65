"""Taking a run over with the mouse, and keeping what was done."""

import contextlib
import resource
import shlex
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, VILLAGE, fuzzysim, spec, table
from heavy_tools import need_player
from plays import check_that_it_can_be_kept, commands_in
from waiting import wait_until
from window import HEIGHT, PIXELS_A_METRE, WIDTH, Window, virtual_display

FARM = """run: {duration: 20s}
world: {size: [200, 200], vars: {mana: 50, hay: 0}}
objects:
  stack: {vars: {hay: 30}, look: {shape: rock, size: 2}}
  pen: {radius: 2, solid: true, look: {shape: tent}}
agents:
  sheep: {altitude: 0, vars: {coat: {one_of: [white, black]}}, look: {shape: animal, size: 2}}
powers:
  spark: {cost: {mana: 30}, do: {ignite: target, radius: 2}}
  build_pen: {when: "is_open(target, 2)", cost: {hay: 10}, do: {spawn: {kind: pen, at: target}}}
  mow: {targets: stack, do: {set: {hay: hay + 25}}}
  dye:
    targets: sheep
    inputs: {colour: {one_of: [white, black]}}
    do: {each: target, does: {set: {coat: colour}}}
  lift:
    targets: sheep
    inputs: {place: [0, 0]}
    do: {grab: target, to: place}
  drop: {targets: sheep, inputs: {swing: [0, 0]}, do: {throw: target, velocity: swing}}
fire: {}
spawn:
  - {kind: sheep, at: [90, 110]}
  - {kind: stack, at: [80, 110]}
"""
PAUSED_PLAY = ["--live", "--paused", "--camera", "100,100,60,0,90"]


@pytest.fixture(scope="module")
def display():
    with virtual_display() as name:
        yield name


@contextlib.contextmanager
def playing(display, *words, status=0, stderr=None):
    window = Window(display, *words, stderr=stderr)
    try:
        yield window
        assert window.close() == status
    finally:
        window.process.kill()
        window.process.communicate()


def pixel_of(x, y):
    return (round(WIDTH / 2 + (x - 100) * PIXELS_A_METRE),
            round(HEIGHT / 2 - (y - 100) * PIXELS_A_METRE))


def until_play(window, **facts):
    return window.until(lambda status: status["play"] and facts.items() <= status["play"].items())


def take(window, tool):
    window.choose(tool)
    until_play(window, tool=tool)


def cast_a_spark(window):
    take(window, "spark")
    window.click(*pixel_of(120, 120))
    until_play(window, outcomes=1)


def run_as_printed(recording, status=0):
    """Returns what --commands prints, and the run of the command at its head."""
    printed = fuzzysim("trace", recording, "--commands").stdout
    Path("THIS_FILE").write_text(printed)
    words = shlex.split(printed.splitlines()[2].removeprefix("#"))
    return printed, fuzzysim(*words[1:], "--table", "hashes", status=status)


def check_the_printed_hash(recording):
    printed, again = run_as_printed(recording)
    assert f"same hash, {again.stdout.split(',')[-1].strip()}:" in printed


def test_the_mouse_can_use_every_sort_of_power(display):
    fuzzysim("run", spec(FARM), "--record", "farm.fzr")
    original = Path("farm.fzr").read_bytes()
    with playing(display, "farm.fzr", "--camera", "100,100,60,0,90", "--at", "5s") as window:
        window.choose("Take over")
        until_play(window, funds={"mana": 50, "hay": 0})
        take(window, "build pen")
        window.do("mousemove", *pixel_of(100, 115))
        until_play(window, verdict="build pen: not enough hay")
        take(window, "mow")
        window.click(*pixel_of(80, 110))
        until_play(window, funds={"mana": 50, "hay": 25})
        take(window, "build pen")
        window.do("mousemove", *pixel_of(100, 115))
        until_play(window, verdict="good")
        window.click(*pixel_of(100, 115))
        until_play(window, verdict="build pen: it does not fit here")
        take(window, "spark")
        window.click(*pixel_of(120, 120))
        until_play(window, funds={"mana": 20, "hay": 15})

        window.do("key", "Escape")
        until_play(window, tool=None)
        window.do("mousemove", *pixel_of(90, 110), "mousedown", 1)
        until_play(window, carried=1)
        window.do("mousemove", *pixel_of(85, 120))
        then = window.until(lambda status: True)["time"]
        window.until(lambda status: status["time"] > then + 1.5)
        window.do("mouseup", 1)
        until_play(window, carried=0)
        window.choose("black", among="card_buttons")
        then = window.until(lambda status: True)["time"]
        window.until(lambda status: status["time"] > then + 1.5)

    assert Path("farm.fzr").read_bytes() == original
    commands = commands_in("farm-play-1.fzr")
    assert [*dict.fromkeys(each["command"] for each in commands)] == [
        "mow", "build_pen", "spark", "lift", "drop", "dye"]
    assert commands[2]["target"] == pytest.approx([120, 120], abs=0.2)
    sheep = table("trace", "farm-play-1.fzr", "--table", "agents").iloc[-1]
    assert (sheep.x, sheep.y, sheep.z) == pytest.approx((85, 120, 0), abs=0.2)
    assert sheep.coat == "black"
    check_that_it_can_be_kept("farm-play-1.fzr", "spec.yaml")


def test_trolls_can_be_added_and_the_printed_command_does_it_again(display):
    trolls = ROOT / "examples/trolls.yaml"
    fuzzysim("run", trolls, "--duration", "0s", "--record", "start.fzr")
    troll = table("trace", "start.fzr", "--table", "agents").iloc[0]
    with playing(display, trolls, "--live", "--record", "mine.fzr", "--paused", "--seed", "1",
                 "--camera", f"{troll.x},{troll.y},60,0,90") as window:
        for number, kind in enumerate(["troll", "demon", "scythe"], 1):
            take(window, f"add {kind}")
            window.click(WIDTH / 2, HEIGHT / 2)
            until_play(window, outcomes=number)
    events = table("trace", "mine.fzr", "--table", "events")
    assert [*events[events.event == "cast"].name] == ["add_troll", "add_demon", "add_scythe"]
    check_the_printed_hash("mine.fzr")


def test_a_player_that_is_killed_leaves_what_was_done(display):
    with playing(display, spec(FARM), *PAUSED_PLAY, status=-signal.SIGKILL) as window:
        cast_a_spark(window)
        wait_until(lambda: Path("spec-play-1.fzr").read_bytes().count(b"CMDS") == 2, "the deed")
        window.process.kill()
    assert "command: spark" in fuzzysim("trace", "spec-play-1.fzr", "--commands", status=2).stdout


def test_a_fault_of_the_spec_ends_the_play_and_is_kept_with_it(display):
    spec("world: {vars: {n: 0}}\nevents: {at: 1s, set: {n: 1 / n}}\nagents: {idler: {}}")
    with playing(display, "spec.yaml", "--live", status=2) as window:
        status = window.until(lambda status: status["message"])
        assert "spec.yaml:3:" in status["message"] and status["recording"] == "spec-play-1.fzr"
    assert "spec.yaml:3:" in fuzzysim("trace", "spec-play-1.fzr", status=2).stderr
    printed, again = run_as_printed("spec-play-1.fzr", status=2)
    assert "fails in the same way" in printed and "spec.yaml:3:" in again.stderr


def test_a_deed_that_fails_is_kept_when_the_play_is_recorded_again(display):
    spec(FARM.replace("ignite: target, radius: 2", "set: {hay: 1 / hay}"))
    with playing(display, "spec.yaml", *PAUSED_PLAY, status=2) as window:
        take(window, "spark")
        window.click(*pixel_of(120, 120))
        window.until(lambda status: status["message"])
    fuzzysim("run", "spec-play-1.fzr", "--duration", "9s", "--record", "again.fzr", status=2)
    assert "command: spark" in fuzzysim("trace", "again.fzr", "--commands").stdout


def test_the_printed_command_runs_without_any_deed():
    fuzzysim("run", spec(FARM), "--record", "farm.fzr")
    check_the_printed_hash("farm.fzr")


def test_a_play_of_a_branch_is_repeated_from_that_branch(display):
    fuzzysim("run", spec(FARM), "--record", "a.fzr")
    fuzzysim("run", "a.fzr", "--from", "2s", "--seed", "5", "--record", "b.fzr")
    with playing(display, "b.fzr", "--at", "3s", *PAUSED_PLAY) as window:
        cast_a_spark(window)
    check_the_printed_hash("b-play-1.fzr")
    fuzzysim("run", "b-play-1.fzr", "--from", "end", "--seed", "6", "--record", "c.fzr")
    assert "fuzzysim run" not in fuzzysim("trace", "c.fzr", "--commands").stdout


def test_the_player_outlives_its_standard_error(display):
    spec(FARM.replace("ignite: target, radius: 2", "set: {hay: 1 / hay}"))
    with playing(display, "spec.yaml", *PAUSED_PLAY, status=2, stderr=subprocess.PIPE) as window:
        window.process.stderr.close()
        window.process.stderr = None
        take(window, "spark")
        window.click(*pixel_of(120, 120))
        window.until(lambda status: status["message"])
    printed, again = run_as_printed("spec-play-1.fzr", status=2)
    assert "command: spark" in printed and "1 / hay" in again.stderr


def test_a_play_is_saved_when_the_display_is_lost():
    with virtual_display() as doomed:
        window = Window(doomed, spec(FARM), *PAUSED_PLAY)
        cast_a_spark(window)
    window.process.communicate(timeout=60)
    assert window.process.returncode == 3
    assert len(commands_in("spec-play-1.fzr")) == 1


def test_a_disk_that_fails_is_not_taken_for_bad_input(display):
    with playing(display, spec(FARM), *PAUSED_PLAY, status=3, stderr=subprocess.PIPE) as window:
        resource.prlimit(window.process.pid, resource.RLIMIT_FSIZE, (1, 1))
        window.do("key", "ctrl+q")
        said = window.process.stderr.read()
    assert "spec-play-1.fzr is cut short" in said and "wrote" not in said


def test_a_grab_can_be_priced_so_that_a_carry_is_paid_once():
    price = 'cost: {mana: "if(target.held, 0, 20)"}'
    assert price in (ROOT / "docs/play.md").read_text()
    spec(FARM.replace("  lift:\n", f"  lift:\n    {price}\n") + """metrics: {left: mana}
events:
  - {at: 1s, command: lift, target: 1, with: {place: [90, 110]}}
  - {at: 2s, command: lift, target: 1, with: {place: [85, 120]}}
""")
    assert table("run", "spec.yaml").left.iloc[-1] == 30


def test_flags_that_do_not_go_together():
    need_player()
    fuzzysim("run", VILLAGE, "--duration", "1s", "--record", "a.fzr")
    for words, message in [
        (["replay", "a.fzr", "--live", "--shot", "a.png"], "--live"),
        (["replay", "a.fzr", "--record", "a.fzr"], "a.fzr"),
        (["replay", "a.fzr", "--record", "missing/b.fzr"], "no folder 'missing'"),
        (["replay", VILLAGE, "--live", "--duration", "1s"], "until you stop it"),
        (["trace", "a.fzr", "--commands", "--table", "fire"], "--table"),
    ]:
        assert message in fuzzysim(*words, status=2).stderr
    assert "nobody has played" in fuzzysim("trace", "a.fzr", "--commands").stderr
    assert commands_in("a.fzr") == []
