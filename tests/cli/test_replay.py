"""Pictures from `replay`, with no display."""

import io
import math
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import PROGRAM, ROOT, VILLAGE, fuzzysim, measures_costs, spec, table
from heavy_tools import need_player
from PIL import Image

SIDE = 400
MEADOW = """run: {duration: 20s}
world: {size: [40, 40]}
fire: {cell: 2, damage: 40}
agents:
  walker:
    look: {shape: ball, colour: ff00ff}
    speed: 2
    goals: {roam: {}}
    actions: {walk: {satisfies: roam, do: {walk_to: [x + 30, y]}}}
spawn: {kind: walker, count: 4, at: [2 + index, 3 + 4 * index]}
events: {at: 4s, ignite: [13, 31]}
"""
FROM_ABOVE = ["--camera", "20,20,60,0,90", "--size", f"{SIDE}x{SIDE}", "--daylight"]


@pytest.fixture(autouse=True)
def without_display(monkeypatch):
    need_player()
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def meadow():
    fuzzysim("run", spec(MEADOW), "--record", "a.fzr")


def shot(*words, status=0):
    fuzzysim("replay", *words, "--shot", "shot.png", status=status)
    return np.asarray(Image.open("shot.png")).astype(int)


def pixel_of(x, y, z):
    """As column and row, for FROM_ABOVE: the eye is 1.2 m higher than its distance."""
    scale = SIDE / 2 / math.tan(math.radians(22.5)) / (61.2 - z)
    return np.array([SIDE / 2 + (x - 20) * scale, SIDE / 2 - (y - 20) * scale])


def pixels_where(mask):
    return np.argwhere(mask)[:, ::-1] + 0.5


def assert_same_places(pixels, places, reach):
    distances = np.linalg.norm(pixels[:, None] - np.array(places)[None], axis=2)
    assert distances.min(axis=1).max() < reach, "something is drawn where nothing is"
    assert distances.min(axis=0).max() < reach / 2, "something is not drawn"


@pytest.mark.parametrize("time", [0, 7, 7.5])
def test_agents_are_where_the_trace_says_and_between_samples_half_way(meadow, time):
    red, green, blue = shot("a.fzr", "--at", time, *FROM_ABOVE).transpose(2, 0, 1)
    agents = table("trace", "a.fzr", "--table", "agents")
    agents = agents[abs(agents.time - time) < 1].groupby("id")[["x", "y"]].mean()
    pixels = pixels_where((red > green + 90) & (blue > green + 90))
    places = [pixel_of(x, y, 0.7) for x, y in agents.values]
    assert_same_places(pixels, places, 9)
    for place in places:
        near = pixels[np.linalg.norm(pixels - place, axis=1) < 9]
        assert np.linalg.norm(near.mean(axis=0) - place) < 2


def test_flames_are_on_the_cells_that_burn_and_scorch_on_those_that_did(meadow):
    assert not (shot("a.fzr", "--at", "3.9s", *FROM_ABOVE)[:150, 50:350, 0] > 200).any()
    picture = shot("a.fzr", "--at", "19s", *FROM_ABOVE)
    red, _, blue = picture.transpose(2, 0, 1)
    changes = table("trace", "a.fzr", "--table", "cells", "--to", "19s")
    cells = changes.groupby(["col", "row"]).last()
    places = {state: [pixel_of(2 * col + 1, 2 * row + 1, 0) for col, row in group.index]
              for state, group in cells.groupby("state")}
    assert len(places["burning"]) > 10
    assert_same_places(pixels_where((red > 175) & (red > blue + 80)), places["burning"], 22)
    col, row = pixel_of(13, 31, 0).astype(int)
    assert picture[row, col, 1] < 0.75 * picture[SIDE // 2, SIDE - 60, 1]


def test_night_is_dark_unless_daylight_is_asked_for():
    night = [VILLAGE, "--set", "villagers=20", "--duration", "9min", "--at", "510s",
             "--size", "160x90"]
    assert shot(*night).mean() < 0.45 * shot(*night, "--daylight").mean()


@pytest.mark.parametrize("example", sorted(path.stem for path in ROOT.glob("examples/*.baseline")))
def test_every_example_can_be_watched_and_leaves_nothing_behind(example, monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    picture = shot(ROOT / f"examples/{example}.yaml", "--duration", "5s", "--at", "end", "--panel",
                   "--size", "320x180")
    assert picture.shape == (180, 320, 3) and picture.std() > 20
    assert os.listdir() == ["shot.png"]


def test_frames_are_the_shots_of_their_moments(meadow):
    film = ["replay", "a.fzr", "--frames", "film", "--at", "5s", "--fps", 2, *FROM_ABOVE]
    fuzzysim(*film, "--to", "7s")
    assert sorted(os.listdir("film")) == [f"{i:06}.png" for i in range(5)]
    frame = np.asarray(Image.open("film/000003.png")).astype(int)
    assert (abs(frame - shot("a.fzr", "--at", "6.5s", *FROM_ABOVE)) > 30).mean() < 0.001
    assert "longer film" in fuzzysim(*film, "--to", "6s", status=2).stderr


def test_a_card_and_the_panel_are_drawn_only_when_asked_for(meadow):
    def is_paper(picture):
        return picture.max(axis=2) < 75

    view = ["a.fzr", "--camera", "20,20,60,0,90", "--size", "800x640"]
    assert is_paper(shot(*view)).mean() < 0.01
    assert is_paper(shot(*view, "--panel"))[520:, 80:720].mean() > 0.6
    assert is_paper(shot(*view, "--agent", 1))[20:120, 470:780].mean() > 0.6


def test_a_damaged_recording_shows_what_is_intact_under_a_message(meadow):
    whole = shot("a.fzr")
    data = bytearray(Path("a.fzr").read_bytes())
    Path("cut.fzr").write_bytes(data[:-30])
    cut = shot("cut.fzr", status=2)
    assert np.array_equal(cut[200:], whole[200:]) and cut[30:90, 340:940].mean() < 80

    data[8:16] = b"\x63\0\0\0\x9c\xff\xff\xff"
    Path("newer.fzr").write_bytes(data)
    assert "format 99" in fuzzysim("replay", "newer.fzr", "--shot", "n.png", status=2).stderr
    assert not Path("n.png").exists()


def test_a_cut_recording_ends_with_its_last_agents():
    fuzzysim("run", spec(MEADOW.replace("20s", "200s")), "--record", "a.fzr")
    data = Path("a.fzr").read_bytes()
    Path("a.fzr").write_bytes(data[:data.rindex(b"FZRCROWS\1\0\0\0")])
    red, green, blue = shot("a.fzr", "--at", "end", *FROM_ABOVE, status=2).transpose(2, 0, 1)
    assert ((red > green + 90) & (blue > green + 90)).sum() > 50


def test_a_run_that_failed_is_shown_up_to_its_error_which_is_told_once():
    spec("run: {duration: 9s}\nagents: {a: {vars: {v: {rate: '1 / floor(max(0, 6.55 - time))'}}}}\n"
         "spawn: {kind: a}")
    said = fuzzysim("replay", "spec.yaml", "--shot", "a.png", status=2).stderr
    assert said.count("error:") == 1 and "spec.yaml:3" in said and Path("a.png").exists()


def test_the_camera_follows_an_agent_into_the_air():
    spec("run: {duration: 1s}\nspawn: {kind: bird}\n"
         "agents: {bird: {altitude: 30, look: {shape: ball, colour: ff00ff}}}")
    red, green, _ = shot("spec.yaml", "--agent", 1)[345:375, 625:655].transpose(2, 0, 1)
    assert (red > green + 90).mean() > 0.3


def test_a_recording_of_format_1_plays():
    assert shot(ROOT / "tests/record/version_1.fzr", "--at", "end", "--agent", 1).std() > 20


@pytest.mark.parametrize("words, message", [
    (["--shot", "a.png", "--xr"], "--xr does not go with --shot"),
    (["--shot", "a.fzr"], "input"),
    (["--shot", "a.jpg"], "writes a .png file"),
    (["--shot", "a.png", "--at", "21s"], "20s"),
    (["--shot", "a.png", "--camera", "1,2,3"], "a BEARING"),
    (["--shot", "a.png", "--size", "9x9"], "a width from 16"),
    (["--shot", "no/such/folder.png"], "no/such"),
    (["--fps", 3], "does not go with a window"),
    (["--set", "a=1"], "is for a scenario"),
])
def test_bad_flags(meadow, words, message):
    assert message in fuzzysim("replay", "a.fzr", *words, status=2).stderr


def test_what_is_missing_is_named(meadow):
    assert "use --shot" in fuzzysim("replay", "a.fzr", status=3).stderr
    alone = subprocess.run([shutil.copy(PROGRAM, "."), "replay", "a.fzr"], capture_output=True)
    assert alone.returncode == 3 and b"has no player" in alone.stderr
    linked = subprocess.run(["ldd", PROGRAM], capture_output=True, text=True, check=True).stdout
    assert not any(name in linked for name in ("GL", "glfw", "X11", "openxr"))


@measures_costs
def test_a_thousand_villagers_and_ten_thousand_burning_cells_fit_a_quests_budget():
    burning = table("run", ROOT / "tests/bench/player.yaml", "--set", "villagers=1000",
                    "--duration", "8s", "--record", "a.fzr").burning
    assert burning[2:].min() > 10_000
    # The time that a frame takes depends on the machine, so it may fail.
    printed = subprocess.run([PROGRAM, "replay", "a.fzr", "--stats", "--at", "2s"],
                             stdout=subprocess.PIPE, text=True).stdout
    stats = pd.read_csv(io.StringIO(printed), index_col="measure").drop("ms_to_prepare_a_frame")
    assert len(stats) == 4 and (stats.value <= stats.budget).all()
    assert stats.value["triangles_a_frame"] > 300_000


def test_an_agent_that_is_not_there_gets_a_warning(meadow):
    def said(agent):
        return fuzzysim("replay", "a.fzr", "--shot", "a.png", "--at", "2s", "--agent", agent).stderr
    assert "warning: there is no entity 5 at tick 20" in said(5)
    assert "warning" not in said(4)
