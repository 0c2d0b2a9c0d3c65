import io
import json
import os
import pty
import signal
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from conftest import PROGRAM, ROOT, VILLAGE, fuzzysim, spec, table

STARTER = ROOT / "examples/starter.yaml"
COLUMNS = {
    "metrics": "stored,working,energy",
    "agents": "id,kind,x,y,z,goal,action,state,energy,nectar",
    "objects": "id,kind,x,y,z,nectar",
    "states": "id,machine,state,activity",
    "events": "event,id,other,name,value,x,y",
    "fire": "burning,burnt",
    "cells": "col,row,state",
    "hashes": "hash",
}
SMALL_FIRE = """
world: {size: [9, 9]}
fire: {damage: 100}
events: {at: 0s, ignite: [4.5, 4.5]}
run: {duration: 7s}
"""


def on_terminal(*words, **environment):
    ours, theirs = pty.openpty()
    process = subprocess.Popen([PROGRAM, *map(str, words)], stdout=theirs, stderr=theirs,
                               env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment})
    os.close(theirs)
    shown = b""
    try:
        while piece := os.read(ours, 4096):
            shown += piece
    except OSError:
        pass  # Linux reports the end of a terminal as an error.
    os.close(ours)
    assert process.wait() == 0
    return shown.decode()


def test_the_head_of_the_agents_table_is_csv_and_the_closed_pipe_is_quiet():
    command = 'set -o pipefail; "$0" run "$1" --table agents | head'
    result = subprocess.run(["bash", "-c", command, PROGRAM, VILLAGE], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    agents = pd.read_csv(io.BytesIO(result.stdout))
    assert len(agents) == 9 and agents.id.is_monotonic_increasing
    assert set(agents.job) <= {"lumberjack", "gatherer", "miner"}
    assert agents.hunger.between(0, 0.5).all() and agents.z.nunique() > 1


def test_out_writes_each_table_as_stdout_would():
    options = ["run", STARTER, "--duration", "30s", "--seed", 5, "--set", "bees=3"]
    assert fuzzysim(*options, "--out", "a/b").stdout == ""
    for name, columns in COLUMNS.items():
        text = Path(f"a/b/{name}.csv").read_text()
        assert text.splitlines()[0] == "tick,time," + columns
        assert text == fuzzysim(*options, "--table", name).stdout
    run = json.loads(Path("a/b/run.json").read_text())
    assert (run["seed"], run["params"], run["ticks"]) == (5, {"bees": 3}, 300)
    assert run["final_hash"] == pd.read_csv("a/b/hashes.csv").hash.iloc[-1]
    assert set(pd.read_csv("a/b/states.csv").state) == {"collect", "unload"}


def test_out_takes_a_list_of_tables():
    fuzzysim("run", STARTER, "--out", "o", "--table", "fire,EVENTS", "--format", "jsonl")
    assert sorted(os.listdir("o")) == ["events.jsonl", "fire.jsonl", "run.json"]


@pytest.mark.parametrize("name", ["agents", "events", "cells"])
def test_the_three_formats_hold_the_same_rows(name):
    options = ["run", STARTER, "--duration", "20s", "--table", name]
    rows = json.loads(fuzzysim(*options, "--format", "json").stdout)
    lines = fuzzysim(*options, "--format", "jsonl").stdout.splitlines()
    assert rows == [json.loads(line) for line in lines]
    from_csv = pd.read_csv(io.StringIO(fuzzysim(*options).stdout), float_precision="round_trip")
    assert rows == from_csv.astype(object).where(from_csv.notna(), None).to_dict("records")


def test_every_thins_snapshots_but_keeps_the_ends_and_all_changes():
    path = spec(SMALL_FIRE)
    fire = table("run", path, "--every", "3s")
    assert fire.values.tolist() == [[0, 0, 1, 0], [30, 3, 20, 9], [60, 6, 4, 77], [70, 7, 0, 81]]
    cells = table("run", path, "--every", "3s", "--table", "cells")
    assert cells.state.value_counts().to_dict() == {"burning": 81, "burnt": 81}
    assert cells.iloc[0].tolist() == [0, 0, 4, 4, "burning"]


def test_variables_of_every_type_have_columns_and_the_missing_are_blank():
    path = spec("""
agents:
  a:
    vars: {größe: 0.1, awake: true, home: [1, 2], job: {one_of: [x1, x2]}, pal: {refers_to: b}}
  b:
    vars: {pal: {refers_to: a, start: nearest(a)}, away: {type: place}}
spawn: [{kind: a, at: [3, 4]}, {kind: b, at: [100, 50]}]
""")
    assert fuzzysim("run", path, "--duration", "0", "--table", "agents").stdout.splitlines() == [
        "tick,time,id,kind,x,y,z,goal,action,state,größe,awake,home.x,home.y,job,pal,away.x,away.y",
        "0,0,1,a,3,4,0,,,,0.1,1,1,2,x1,,,",
        "0,0,2,b,99.99981,50,0,,,,,,,,,1,,"]


def test_the_gap_in_the_firebreak_lets_the_forest_fire_through():
    forest = ROOT / "examples/fire.yaml"
    shares = [table("run", forest, "--set", f"gap={gap}").burnt_share.iloc[-1] for gap in (0, 12)]
    assert 0.5 < shares[0] < 0.7 < shares[1]


def test_a_terminal_gets_a_summary_and_colour_unless_it_is_refused():
    shown = on_terminal("run", STARTER)
    assert "stored" in shown and "█" in shown and "\x1b[36m" in shown and "tick,time" not in shown
    assert "\x1b[36m" not in on_terminal("run", STARTER, NO_COLOR="1")
    assert on_terminal("run", STARTER, "--format", "csv").startswith("tick,time,stored")


def test_a_long_run_shows_progress_on_a_terminal_and_ctrl_c_leaves_the_old_files():
    fuzzysim("run", STARTER, "--duration", "1s", "--out", "o")
    before = {path: path.read_bytes() for path in Path("o").iterdir()}
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [PROGRAM, "run", VILLAGE, "--duration", "9000days", "--every", "1day", "--out", "o"],
        stderr=theirs, env={**os.environ, "TERM": "xterm"})
    os.close(theirs)
    assert b"% " in os.read(ours, 4096)
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT
    os.close(ours)
    assert {path: path.read_bytes() for path in Path("o").iterdir()} == before


def test_a_fault_during_a_run_keeps_the_rows_so_far_and_writes_no_files():
    path = spec("metrics: {m: 1 / (2 - time)}")
    result = fuzzysim("run", path, status=2)
    assert result.stdout == "tick,time,m\n0,0,0.5\n10,1,1\n"
    assert result.stderr.startswith("spec.yaml:2:14: error: this is not a finite number")
    fuzzysim("run", path, "--out", "o", status=2)
    assert os.listdir("o") == []


def test_a_full_disk_is_the_machines_failure():
    with open("/dev/full", "w") as full:
        result = subprocess.run([PROGRAM, "run", STARTER], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 3 and b"no space" in result.stderr


def test_an_input_is_never_written_over():
    path = spec(SMALL_FIRE, "o/run.json")
    assert "is an input" in fuzzysim("run", path, "--out", "o", status=2).stderr
    assert os.listdir("o") == ["run.json"] and SMALL_FIRE in path.read_text()


def test_each_set_of_vector_instructions_can_be_chosen():
    def run_with(name, status=0):
        return fuzzysim("run", STARTER, "--table", "hashes", status=status,
                        env={**os.environ, "FUZZYSIM_SIMD": name})
    names = run_with("mmx", status=2).stderr.split("one of: ")[1].split()
    assert {run_with(name.upper()).stdout for name in names} == {run_with("").stdout}


@pytest.mark.parametrize("words, said", [
    (["--seed", "-1"], "--seed must be a whole number"),
    (["--threads", "1e9"], "--threads must be a whole number"),
    (["--table", "agent"], "did you mean 'agents'?"),
    (["--table", "fire,cells"], "add --out DIR"),
    (["--format", "xml"], "choose from: csv, jsonl, json"),
    (["--set", "bee=3"], "did you mean 'bees'?"),
    (["--set", "bees"], "--set takes NAME=VALUE"),
    (["--duration", "3d"], "unknown unit 'd'"),
    (["--duration", "end"], "--duration takes a length"),
    (["--sed", "3"], "unknown flag '--sed'"),
    (["more.yaml"], "one word too many"),
])
def test_bad_flags_are_named(words, said):
    result = fuzzysim("run", STARTER, *words, status=2)
    assert said in result.stderr and result.stdout == ""
