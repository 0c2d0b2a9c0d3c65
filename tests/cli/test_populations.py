"""Populations from CSV, and the examples that show agents together."""

import random
from pathlib import Path

import pandas as pd
import pytest
from conftest import ROOT, fuzzysim, spec, table

TOWN = """
objects: {home: {}}
agents:
  person:
    vars:
      pace: {start: 1.5, range: [0, 3]}
      job: {one_of: [baker, smith]}
      awake: false
      household: {refers_to: home}
      spouse: {refers_to: person}
      luck: uniform(0, 1)
spawn:
  - {kind: home, from: {file: homes.csv, key: id}}
  - kind: person
    from: {file: people.csv, key: id, columns: [x, y, pace, job, awake, household, spouse]}
"""
HEADER = "id,x,y,pace,job,awake,household,spouse\n"
ROWS = "10,5.5,6,1.25,smith,yes,b,9\n9,7,8,,baker,0,a,\n"


def town(people):
    Path("homes.csv").write_text("id,x,y\nb,50,50\na,20,20\n")
    Path("people.csv").write_bytes(people if isinstance(people, bytes) else people.encode())
    return spec(TOWN)


def people_of(path):
    return table("run", path, "--duration", "0s", "--table", "agents")


def test_rows_become_entities_in_order_of_key():
    people = people_of(town(HEADER + ROWS)).fillna(0)
    columns = ["id", "key", "x", "pace", "job", "awake", "household", "spouse"]
    assert people[columns].values.tolist() == [[3, 9, 7, 1.5, "baker", 0, 1, 0],
                                               [4, 10, 5.5, 1.25, "smith", 1, 2, 3]]


@pytest.mark.parametrize("saved", [
    ("\ufeff" + HEADER.upper() + "\n" + ROWS + ",,,,,,,\n").replace("\n", "\r\n"),
    (HEADER + ROWS).replace(",", ";").replace(".", ","),
    (HEADER + ROWS).replace(",", "\t").encode("utf-16"),
    HEADER + ROWS.replace("b,9", "b,9.0").replace("smith,yes", '" Smith ",TRUE'),
], ids=["excel", "decimal commas", "utf-16", "pandas"])
def test_a_table_as_people_save_it_gives_the_same(saved):
    clean = people_of(town(HEADER + ROWS))
    pd.testing.assert_frame_equal(people_of(town(saved)), clean)


def test_one_more_row_changes_no_other_draw():
    before = people_of(town(HEADER + ROWS)).set_index("key")["luck"]
    after = people_of(town(HEADER + ROWS + "1,1,1,1,smith,no,a,\n")).set_index("key")["luck"]
    assert after.drop(1).equals(before)


@pytest.mark.parametrize("people, place, cause", [
    (HEADER.replace("pace", "pase") + ROWS, "people.csv:1:", "'pace'"),
    (HEADER + ROWS + "9,1,1,1,smith,no,a,\n", "people.csv:4:1:", "'9' is also on line 3"),
    (HEADER + ROWS.replace(",a,", ",c,"), "people.csv:3:16:", "column 'household': no row"),
    (HEADER + ROWS.replace("9,7,8", "9,7,800"), "people.csv:3:5:", "column 'y': '800' is outside"),
    (HEADER + ROWS.replace("1.25", "4"), "people.csv:2:10:", "column 'pace'"),
    (HEADER + ROWS.replace("smith", "smyth"), "people.csv:2:15:", "did you mean 'smith'"),
], ids=["column", "key", "reference", "position", "range", "label"])
def test_a_bad_table_gets_its_row_and_column(people, place, cause):
    first_line, *rest = fuzzysim("check", town(people), status=2).stderr.splitlines()
    assert first_line.startswith(place) and cause in first_line


def test_a_compiled_model_holds_its_tables():
    expected = people_of(town(HEADER + ROWS))
    fuzzysim("compile", "spec.yaml", "-o", "town.fzm")
    Path("people.csv").unlink()
    pd.testing.assert_frame_equal(people_of("town.fzm"), expected)


def test_the_order_of_rows_changes_nobodys_evacuation():
    fuzzysim("init", "evacuation", ".")
    events = fuzzysim("run", "evacuation.yaml", "--table", "events").stdout
    for path in Path("data").iterdir():
        header, *rows = path.read_text().splitlines(keepends=True)
        random.Random(1).shuffle(rows)
        path.write_text(header + "".join(rows))
    assert fuzzysim("run", "evacuation.yaml", "--table", "events").stdout == events
    assert events.count(",leave,") > 250


def test_the_evacuation_can_take_its_fire_from_a_grid():
    evacuation = ROOT / "examples/evacuation.yaml"
    fuzzysim("run", evacuation, "--duration", "5min", "--table", "ignition", "--out", "own")
    given = fuzzysim("run", evacuation, "--duration", "5min", "--table", "ignition", "--seed", 2,
                     "--set", "spreads=false", "--set", "ignitions=own/ignition.asc").stdout
    assert given == Path("own/ignition.asc").read_text() and len(set(given.split())) > 50


def test_friendships_are_in_the_links_table():
    fuzzysim("run", ROOT / "examples/colony.yaml", "--duration", "5min", "--out", "out")
    links = pd.read_csv("out/links.csv").query("time == 300")
    assert list(links.columns) == ["tick", "time", "id", "other", "link", "weight"]
    assert len(links) == 2 * pd.read_csv("out/metrics.csv")["friendships"].iloc[-1] > 40
    rows = set(zip(links["id"], links["other"], links["weight"]))
    assert rows == {(other, one, weight) for one, other, weight in rows}
