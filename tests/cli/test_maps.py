"""Grids from files, and the fire that burns on them."""

import io
import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, fuzzysim, spec, table
from PIL import Image


def write_grid(name, rows, west=500, south=700, cell=10):
    body = "\n".join(" ".join(map(str, row)) for row in rows)
    Path(name).write_text(f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcorner {west}\n"
                          f"yllcorner {south}\ncellsize {cell}\n{body}\n")


def ignitions(path, *flags):
    """Seconds, with the north first, and infinity for never."""
    times = np.loadtxt(io.StringIO(fuzzysim("run", path, "--table", "ignition", *flags).stdout),
                       skiprows=6, ndmin=2)
    return np.where(times < 0, np.inf, times)


def probe(world, *expressions):
    metrics = "".join(f"  m{i}: {text}\n" for i, text in enumerate(expressions))
    path = spec(f"world: {world}\nmetrics:\n{metrics}")
    return list(table("run", path, "--duration", "0s").iloc[0, 2:])


def error_of(text):
    return fuzzysim("check", spec(text), status=2).stderr


def test_a_height_grid_sets_the_size_and_no_data_is_an_obstacle():
    write_grid("h.asc", [[2001, 2002, -9999], [2000, 2004, 2030]])
    assert probe("{terrain: {file: h.asc}}", "world.x", "world.y", "([5, 15]).z", "([10, 5]).z",
                 "is_open([15, 15])", "is_open([25, 15])", "is_open([25, 5])"
                 ) == [15, 10, 2001, 2002, 1, 0, 0]


@pytest.mark.parametrize("mode,top", [("L", 255), ("I;16", 65535), ("RGB", 255), ("P", 255),
                                      ("RGBA", 255)])
def test_a_picture_gives_heights_and_areas(mode, top):
    pixels = np.array([[0, top], [top - 7, 100]], dtype="uint16" if top > 255 else "uint8")
    picture = Image.fromarray(pixels)
    (picture if top > 255 else picture.convert(mode)).save("p.png")
    assert probe("{terrain: {file: p.png}}", "([1.5, 1.5]).z", "([1.5, 0.5]).z"
                 ) == [top, 100]
    assert probe("{size: [20, 20], terrain: {file: p.png, hills: 3}, obstacles: {file: p.png}}",
                 "([15, 15]).z", "is_open([5, 15])",
                 "is_open([15, 15])") == pytest.approx([3, 0, 1])


def test_a_damaged_or_coloured_picture_is_refused():
    Image.new("RGB", (3, 2), (9, 9, 200)).save("p.png")
    world = "world: {terrain: {file: p.png}}"
    assert "p.png: the pixel 0 from the left and 0 from the top has a colour" in error_of(world)
    whole = Path("p.png").read_bytes()
    for damaged in whole[:-20], whole[:45] + bytes([whole[45] ^ 1]) + whole[46:]:
        Path("p.png").write_bytes(damaged)
        assert "damaged or cut short" in error_of(world)


def test_grids_lie_where_their_headers_say_and_must_cover_the_world():
    write_grid("h.asc", [[0] * 4] * 2)
    write_grid("wide.asc", [[0, 0, 0], [0, 7, 0]], west=480, cell=20)
    write_grid("short.asc", [[0] * 3] * 2)
    write_grid("degrees.asc", [[0] * 3] * 2, west=-115.5, south=51.5, cell=0.00027)
    Image.new("L", (5, 5)).save("square.png")
    world = "{terrain: {file: h.asc}, water: {file: %s}}"
    assert probe(world % "wide.asc", "is_open([15, 15])", "is_open([25, 15])") == [0, 1]
    assert ("spans [500, 700] to [530, 720], but the world [500, 700] to [540, 720]"
            in error_of("world: " + world % "short.asc"))
    assert "not the shape of a world of 40 by 20" in error_of("world: " + world % "square.png")
    assert "look like degrees" in error_of("world: {terrain: {file: degrees.asc}}")


def test_an_error_in_a_grid_has_its_own_file_and_line():
    write_grid("h.asc", [[1, 2], [3, "4o"]])
    assert "h.asc:7:3: error: this is not a number" in error_of("world: {terrain: {file: h.asc}}")
    assert "spec.yaml:2:25: error: gone.asc" in error_of("world: {terrain: {file: gone.asc}}")


def test_a_model_holds_its_grids_and_a_parameter_swaps_them():
    path = spec("params: {land: {file: h.asc}}\nworld: {terrain: {file: land}}\nfire: {}\n"
                "metrics: {top: world.z}\nrun: {duration: 1s}", "in/spec.yaml")
    write_grid("in/h.asc", [[5]], west=457900.5)
    Path("in/h.prj").write_text("PROJCS[...]")
    write_grid("ignition.asc", [[8]])
    fuzzysim("compile", path, "-o", "m.fzm")
    fuzzysim("run", path, "--out", "a")
    shutil.rmtree("in")
    fuzzysim("run", "m.fzm", "--out", "b")
    assert "xllcorner 457900.5\nyllcorner 700\ncellsize 10\n" in Path("b/ignition.asc").read_text()
    assert Path("b/ignition.prj").read_text() == "PROJCS[...]"
    swap = "--set", "land=ignition.asc"
    assert table("run", "m.fzm", *swap).top[0] == 8
    assert "is an input" in fuzzysim("run", "m.fzm", *swap, "--out", ".", status=2).stderr
    fuzzysim("run", "m.fzm", *swap, "--out", "c")
    a, b, c = (json.loads(Path(name, "run.json").read_text()) for name in "abc")
    assert a["model_hash"] == b["model_hash"] != c["model_hash"]
    assert (c["params"], c["grids"]) == ({"land": "ignition.asc"}, ["ignition.asc"])


def test_a_stored_model_with_data_opens():
    assert table("run", ROOT / "tests/spec/version_2.fzm").top[0] == 5


def field(fire, world=""):
    return spec(f"world: {{size: [41, 41], {world}}}\nfire: {{{fire}}}\nrun: {{duration: 5min}}\n"
                "events: {at: 0s, ignite: [20.5, 20.5]}")


def test_each_option_changes_the_fire_as_it_should():
    west, east, north, south, corner = (20, 0), (20, 40), (0, 20), (40, 20), (0, 0)
    classic = ignitions(field(""))
    off = "neighbours: 4, wind: 0, slope: 3, variation: 0, regrow: 0, budget: 1681, fuel: {}"
    assert (ignitions(field(off)) == classic).all()

    windy = ignitions(field("wind: 5"))
    assert windy[east] < classic[east] < windy[west] and windy[north] == windy[south]
    turned = ignitions(field("wind: {speed: 5, from: 'if(time < 3s, 0, 180)'}"))
    assert turned[21, 20] < turned[19, 20] and turned[north] < turned[south]

    write_grid("ramp.asc", [[0.5 * col for col in range(41)]] * 41, cell=1)
    sloped = ignitions(field("slope: 3", "terrain: {file: ramp.asc}"))
    assert sloped[east] < classic[east] and sloped[west] == pytest.approx(classic[west], rel=0.05)

    eight = ignitions(field("neighbours: 8"))
    assert eight[corner] < classic[corner]
    assert np.isfinite(ignitions(field("neighbours: 0"))).sum() == 1

    fuelled = ignitions(field("fuel: {classes: {dry: {health: 30,"
                              " areas: {box: [[0, 0], [20, 41]]}},"
                              " road: {burns: false, areas: {box: [[30, 0], [31, 41]]}}}}"))
    assert fuelled[west] < classic[west] and np.isinf(fuelled[:, 30:]).all()

    varied = [ignitions(field("variation: 50%"), "--seed", seed) for seed in (1, 1, 2)]
    assert (varied[0] == varied[1]).all() and (varied[0] != varied[2]).mean() > 0.5

    changes = table("run", field("budget: 164"), "--table", "cells").query("tick > 0")
    assert ((changes.row * 41 + changes.col - (changes.tick - 1) * 164) % 1681 < 164).all()
    assert (changes.state == "burnt").sum() == 1681

    regrown = table("run", field("regrow: 1min"), "--table", "cells").query("col == 20 == row")
    assert list(regrown.state) == ["burning", "burnt", "unburnt"]
    assert regrown.tick.diff().iloc[-1] == 600


def test_times_of_ignition_play_back():
    first = field("wind: 4, variation: 30%")
    Path("times.asc").write_text(fuzzysim("run", first, "--table", "ignition").stdout)
    again = spec("fire: {neighbours: 0, ignitions: times.asc}\nrun: {duration: 5min}", "again.yaml")
    assert (ignitions(again) == ignitions(first)).all()


def test_what_is_held_above_a_cell_is_not_in_it():
    path = spec("objects: {kite: {altitude: 0, flammable: {}}}\nrun: {duration: 1s}\nspawn:\n"
                "  - {kind: kite, count: 2, at: [5.9, 5.9], with: {altitude: 2 + index}}\n"
                "events: {at: 0s, ignite: [5.1, 5.1]}")
    assert list(table("run", path, "--table", "objects").temperature[-2:]) == [50, 0]


def test_the_firebreak_of_the_example_holds_without_its_gap():
    wildfire = ROOT / "examples/wildfire.yaml"
    assert np.isfinite(ignitions(wildfire)[:, 280:]).any()
    assert np.isinf(ignitions(wildfire, "--set", "gap=0")[:, 280:]).all()


@pytest.mark.skipif("FUZZYSIM_TEST_DATA" not in os.environ, reason="FUZZYSIM_TEST_DATA is not set")
@pytest.mark.parametrize("name,fuels,start", [("dogrib", "fuels.asc", [20050, 11050]),
                                              ("sub40", "Forest.asc", [2050, 1050])])
def test_cell2fire_landscapes_load_and_burn(name, fuels, start):
    folder = Path(os.environ["FUZZYSIM_TEST_DATA"], "landscapes", name)
    path = spec(f"""
world: {{terrain: {{file: '{folder}/elevation.asc'}}}}
fire:
  wind: 3
  slope: 3
  neighbours: 8
  fuel:
    file: '{folder}/{fuels}'
    classes: {{wood: {{values: [[1, 99], [400, 999]]}},
              bare: {{values: [[100, 106]], burns: false}}}}
events: {{at: 0s, ignite: {start}, radius: 300}}
run: {{duration: 20min}}""")
    fuel = np.loadtxt(folder / fuels, skiprows=6)
    can_burn = (fuel > 0) & ((fuel < 100) | (fuel > 106))
    burnt = np.isfinite(ignitions(path))
    assert burnt.sum() > 0.5 * can_burn.sum() and not (burnt & ~can_burn).any()
    fuzzysim("run", path, "--out", "out", "--table", "ignition")
    header = Path("out/ignition.asc").read_text().split()[:12]
    assert header == (folder / fuels).read_text().split()[:12]


@pytest.mark.parametrize("text, warning", [
    ("world: {water: {file: fine.asc, values: [2, 9]}}", "no cell of the grid has any"),
    ("world: {water: {file: fine.asc, values: [[2, 9]]}}", None),
    ("fire: {fuel: {file: fine.asc, classes: {a: {values: [[1, 9]]}, b: {values: 5}}}}",
     "the class 'a' has all of these values"),
    ("fire: {fuel: {file: fine.asc, classes: {b: {values: 5}, a: {values: [[1, 9]]}}}}", None),
    ("world: {cell: 10}\nfire: {fuel: {file: fine.asc, classes: {a: {values: [1, 5]}}}}",
     "cells of 5 m, and the fire of 10 m"),
    ("fire: {cell: 10, fuel: {file: fine.asc, classes: {a: {values: [1, 5]}}}}", None),
])
def test_values_of_a_grid_that_would_be_lost_get_a_warning(text, warning):
    write_grid("fine.asc", [[1, 1, 5, 1]] * 4, cell=5)
    said = fuzzysim("check", spec(text), "--strict", status=1 if warning else 0).stderr
    assert not warning or warning in said
