"""`report`: what its pages say, how they behave in a browser, and what it refuses."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest
from browser import Browser
from conftest import ROOT, VILLAGE, fuzzysim, spec, table
from sweep_folders import grid, write_grid, write_sweep

HOSTILE = "</script><img src=x onerror=\"document.title='run'\">'&amp;\\"

WALKER = """
run: {duration: 20s}
world: {size: [40, 20]}
fire: {cell: 2}
objects:
  stone: {look: rock}
agents:
  walker:
    goals:
      go: {when: time < 4.95s, priority: 2}
      rest: {priority: 1}
    actions:
      walk: {satisfies: go, do: [{walk_to: [38, 2]}]}
      sit: {satisfies: rest, do: [{wait: 1min}]}
spawn:
  - {kind: stone, at: [30, 15]}
  - {kind: walker, at: [20, 2]}
events:
  - {at: 12s, ignite: [5, 15]}
metrics:
  square: time * time
"""


def page_of(source, **options):
    fuzzysim("report", source, "-o", "page.html", **options)
    return Path("page.html").read_text("utf-8")


def texts_in(page, tag):
    return [html.unescape(text) for text in re.findall(f"<{tag}(?: [^>]*)?>([^<]*)</{tag}>", page)]


def recorded(path, *words, **options):
    fuzzysim("run", path, "--record", "run.fzr", *words, **options)
    return Path("run.fzr")


def survival(point, seed):
    return 100 - point["wind"] * 4 - point["tents"] / 4 + (seed - 2) / 2


def study(**options):
    return write_sweep("study", grid(wind=[0, 5, 10], tents=[20, 60]), 3, {"survival": survival},
                       **options)


def full_study():
    folder = study(series={"survival": lambda point, seed, time: survival(point, seed) + 60 - time})
    write_grid(folder / "burn_probability.asc", [[0, 0.25, 0], [1, 0.5, 0]], cell=10)
    write_grid(folder / "burn_probability/6.asc", [[0, 1, 0], [1, 1, 0]], cell=10)
    return folder


def refusal(source, output="page.html"):
    message = fuzzysim("report", source, "-o", output, status=2).stderr
    assert not list(Path().glob("*page.html*"))
    return message


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.fixture(scope="module")
def browser():
    opened = Browser()
    yield opened
    opened.driver.quit()


def test_a_run_has_only_the_sections_that_it_can_fill():
    assert texts_in(page_of(recorded(spec(WALKER))), "h2") == [
        "Metrics", "Map", "How agents spent their time", "Events"]
    bare = spec("world: {size: [9, 9]}\nmetrics: {one: 1}\n")
    assert texts_in(page_of(recorded(bare, "--duration", "0s")), "h2") == ["Metrics"]


def test_the_legend_of_a_fire_gives_both_ends_of_each_band():
    path = spec("world: {size: [9, 9]}\nfire: {cell: 1}\nrun: {duration: 20s}\n"
                "events: [{at: 0s, ignite: [1, 1]}, {at: 20s, ignite: [8, 8]}]\n")
    assert "</i>0s to 2s</span>" in page_of(recorded(path))


def test_shares_of_time_are_those_of_the_agents_table():
    recording = recorded(VILLAGE, "--duration", "1day", "--set", "villagers=20")
    shares = table("trace", recording, "--table", "agents").query("kind == 'villager'").goal
    shown = re.findall(r"<span>(\w+)</span><i [^>]*></i><b>([\d.]+)%", page_of(recording))
    for goal in ("work", "sleep", "eat"):
        assert (goal, f"{(shares == goal).mean() * 100:.1f}") in shown


def test_the_same_input_gives_the_same_bytes_anywhere():
    Path("elsewhere").mkdir()
    for source in (recorded(spec(WALKER)), full_study()):
        page = page_of(source)
        moved = shutil.move(source, "elsewhere")
        assert fuzzysim("report", Path(moved).resolve()).stdout == page


def test_a_long_run_is_thinned_without_losing_a_spike():
    path = spec("world: {size: [9, 9]}\nmetrics: {spike: 7 * (tick == 12345)}\n")
    page = page_of(recorded(path, "--duration", "1h", "--every", "0.1s"))
    assert "Thinned: a line is the mean of every 19 rows" in page
    assert "least 0, most 7, last 0" in page
    assert len(page) < 200_000


def test_a_cut_or_damaged_recording_gives_its_intact_part():
    recording = recorded(VILLAGE, "--duration", "5min", "--set", "villagers=20")
    whole = recording.read_bytes()
    recording.write_bytes(whole[:len(whole) // 2])
    page = page_of(recording, status=2)
    assert "only what is intact: the recording is cut short after tick" in page
    assert "villager, by goal" in texts_in(page, "figcaption")

    for chunk in re.finditer(b"FZRC(LAND|SPEC|ROWS[\0\1\2\5])", whole):
        at = chunk.start() + 53
        recording.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1:])
        page = page_of(recording, status=2)
        assert "the recording is damaged" in page and len(texts_in(page, "h2")) == 4


def test_a_failed_run_shows_its_error_and_a_branch_its_time():
    path = spec("world: {size: [9, 9], vars: {v: 0}}\nmetrics: {v: v}\n"
                "events: [{at: 3s, set: {v: 1 / v}}]\n")
    page = page_of(recorded(path, status=2))
    assert "The run failed at 2.9s" in page and "spec.yaml:4:" in page
    assert "the run failed at tick 29" in fuzzysim("report", "run.fzr").stderr

    fuzzysim("run", recorded(spec(WALKER)), "--from", "8s", "--seed", "2", "--record", "branch.fzr")
    assert "<dt>branched at</dt><dd>8s</dd>" in page_of("branch.fzr")


def test_a_sweep_ranks_its_parameters():
    # The variances are 800/3, 25 and 1/6.
    page = page_of(study())
    assert texts_in(page, "th")[1:5] == [
        "wind", "tents", "(interactions and the rest)", "(the seed)"]
    assert texts_in(page, "td") == ["survival", "91%", "9%", "0%", "0%", "70", "44.92 to 95.08"]
    assert texts_in(page, "h2") == ["Which parameters matter", "survival"]


def test_a_parameter_that_acts_only_with_another_is_found_among_many():
    points = grid(**{name: [-1, 1] for name in "abcdefg"}, last=[0, 1])
    page = page_of(write_sweep("study", points, 2, {
        "y": lambda point, seed: point["a"] * (2 + 4 * (point["last"] - 0.5)) + seed / 100}))
    assert re.search(r"<span>a × last</span><i [^>]*></i><b>50%", page)
    assert "y by a and last" in texts_in(page, "figcaption") and "1 of 28" in page


def test_csv_that_a_spreadsheet_saved_gives_the_same_page():
    folder = full_study()
    page = page_of(folder)
    for path in folder.glob("*.csv"):
        lines = path.read_text().replace(",", ";").replace(".", ",").splitlines()
        path.write_text("\ufeff" + "\r\n;;\r\n".join(lines) + "\r\n\r\n", "utf-8")
    assert page_of(folder) == page


def test_failed_runs_are_listed_by_cause():
    page = page_of(study(fails=lambda point, seed: point["wind"] == 10
                         and f"a.yaml:3:4: error: no number at tick {seed}\n 3 | x"))
    assert "6 of 18 runs failed" in page
    assert "<td>6</td><td>a.yaml:3:4: error: no number at tick #</td>" in page
    assert texts_in(page, "td")[-6:] == [
        "18", "3", "10", "60", "1.5s", "a.yaml:3:4: error: no number at tick 3\n 3 | x"]


def test_failures_that_differ_only_in_a_number_have_one_cause():
    page = page_of(study(fails=lambda point, seed: f"not {[-1, 2.5, -3e-07][seed - 1]}."))
    assert "<td>18</td><td>not #.</td>" in page


def test_a_sweep_in_which_all_failed_has_only_that_to_show():
    assert texts_in(page_of(study(fails=lambda point, seed: "no")), "h2") == ["Failed runs"]


def test_cells_without_a_number_are_left_out_and_counted():
    folder = write_sweep("study", [{"note": "x"}], 6, {
        "some": lambda point, seed: [1, 3, "", "nan", "eat", 1e300][seed - 1],
        "none": lambda point, seed: "",
        "time": lambda point, seed: seed * 30}, source="note", stop_when="some > 1")
    description = json.loads((folder / "sweep.json").read_text())
    del description["metrics"][-1]
    (folder / "sweep.json").write_text(json.dumps({**description, "later": {"key": 1}}))
    page = page_of(folder)
    assert "Left out, for want of a number: 4 runs." in page
    assert texts_in(page, "td")[1::4] == ["2", "none", "1min 45s"]
    assert texts_in(page, "figcaption") == ["some over the seeds", "time to stop over the seeds"]


def test_a_large_sweep_gives_a_small_page_that_says_it_is_thinned():
    page = page_of(write_sweep("study", grid(a=range(300), b=range(200)), 1,
                               {"sum": lambda point, seed: point["a"] + point["b"]}))
    assert texts_in(page, "td")[:5] == ["sum", "69%", "31%", "0%", "249"]
    assert "In 24 equal ranges" in page and "thinned to a sample of about 20,000 runs" in page
    assert len(page) < 100_000


def test_missing_rows_get_a_warning():
    results = study() / "results.csv"
    results.write_text("".join(results.read_text().splitlines(keepends=True)[:-2]))
    result = fuzzysim("report", "study")
    warning = "results.csv has 16 rows, but the sweep finished 18 runs"
    assert warning in result.stderr and warning in result.stdout


@pytest.mark.parametrize("name, old, new, message", [
    ("sweep.json", '"format": 1', '"format": 2', "sweep.json: error: the sweep has format 2"),
    ("sweep.json", '"seeds": 3', '"seeds": 3 3', "sweep.json:8: error: this is not JSON"),
    ("sweep.json", '"seeds": 3', '"seeds": "3"', "sweep.json: error: 'seeds' must be a whole"),
    ("sweep.json", '"seeds": 3', '"seeds": 0', "'seeds' must be at least 1"),
    ("sweep.json", '"params"', '"param"', "'params' is missing"),
    ("results.csv", "tents", "huts", "results.csv:1: error: no column 'tents'"),
    ("results.csv", "\n4,1,0,60", "\n4,1,0", "results.csv:5: error: this row has 4 cells"),
    ("results.csv", "\n4,", "\n40,", "results.csv:5: error: column 'run': there is no run 40"),
    ("series.csv", ",10,1,", ",10,soon,", "series.csv:3: error: column 'time': 'soon' is not a"),
    ("burn_probability.asc", "0.25", "oops", "burn_probability.asc:6:3: error: this is not a"),
    ("burn_probability.asc", "0.25", "25", "error: 25 in row 1 is no probability")])
def test_a_damaged_sweep_is_refused_with_the_place(name, old, new, message):
    edit(full_study() / name, old, new)
    assert message in refusal("study")


def test_what_is_no_recording_or_finished_sweep_is_refused():
    assert "absent" in refusal("absent")
    assert "recording" in refusal(spec(WALKER))
    Path("begun/journal").mkdir(parents=True)
    assert "unfinished; run 'fuzzysim sweep begun'" in refusal("begun")
    fuzzysim("run", "spec.yaml", "--out", "tables")
    assert "--record" in refusal("tables")
    assert "give its folder, 'study'" in refusal(study() / "results.csv")
    Path("study/results.csv").unlink()
    assert "results.csv" in refusal("study")


def test_no_input_is_written_over():
    recording, folder = recorded(spec(WALKER)), full_study()
    for source, output in [(recording, recording), (folder, folder / "series.csv"),
                           (folder, folder / "burn_probability/6.asc")]:
        before = output.read_bytes()
        assert "input" in refusal(source, output)
        assert output.read_bytes() == before


def test_hover_gives_the_values_of_a_run(browser):
    page_of(recorded(spec(WALKER)))
    browser.open("page.html")
    assert browser.hover("square", 0.6) == ["12s", "square: 144"]
    assert browser.hover("walker, by goal", 0.12) == ["2s", "go: 100.0%", "agents: 1"]
    assert browser.hover("Trails, and where all were at the end", 0.75, 0.75)[1:] == ["stone 1"]
    place, time = browser.hover("The fire's advance", 5 / 40, 15 / 20)
    assert re.fullmatch(r"x (4\.9|5\.[01]), y (14\.9|15\.[01])", place)
    assert time == "caught fire at 12s"
    assert browser.hover("The fire's advance", 0.95, 0.5)[1:] == []
    assert browser.hover("Time line", 12.1 / 20, 0.95) == [
        "12s to 12.1s", "ignite (1 in all)", "1 event"]
    assert browser.hover("square", -0.5, 1.3) == []
    assert browser.console() == []


def test_hover_gives_the_values_of_a_sweep(browser):
    page_of(full_study())
    browser.open("page.html")
    assert browser.hover("survival by wind and tents", 0.9, 0.2) == [
        "wind = 10", "tents = 20", "mean 55 ± 1.2, 3 runs"]
    assert browser.hover("survival by wind", 0.5) == [
        "wind = 5", "mean: 70", "95% interval: 64.23 to 75.77", "5–95% of runs: 64.62 to 75.38",
        "runs: 6"]
    assert browser.hover("survival over time", 0.5)[:2] == ["30s", "mean: 100"]
    assert browser.hover("survival over time, by wind", 0.5)[3] == "wind = 10: 80 ± 5.8"
    assert browser.hover("All runs", 0.5, 0.8)[1] == "burnt in 25% of runs"
    assert browser.hover("wind = 10, tents = 60", 0.5, 0.8)[1] == "burnt in 100% of runs"
    assert browser.console() == []


@pytest.mark.parametrize("width", [360, 1280])
def test_pages_fit_the_window_and_ask_for_nothing(browser, width):
    named = write_sweep("named", grid(map=[f"maps/{name}_of_the_island.asc" for name in "abcde"],
                                      delay=["90s", "5min", "1h"], heat=[1, 10, 100]), 2,
                        {"burnt": lambda point, seed: point["heat"] * 123456 + seed})
    for source in (recorded(ROOT / "examples/village_fire.yaml"), full_study(), named):
        page_of(source)
        browser.open("page.html", width)
        assert browser.script("return document.documentElement.scrollWidth") <= width
        assert len(browser.texts("text")) > 30 and browser.labels_at_fault() == []
        assert browser.requests() == [Path("page.html").resolve().as_uri()]
        assert browser.console() == []


def assert_nothing_was_injected(browser):
    assert browser.texts("img") == [] and len(browser.texts("script")) == 1
    assert browser.driver.title != "run" and browser.console() == []


def test_hostile_names_in_a_sweep_stay_text(browser):
    name, metric = "p" + HOSTILE, "m" + HOSTILE
    page_of(write_sweep("study", grid(**{name: [HOSTILE, "plain"], "n": [1, 2]}), 3,
                        {metric: lambda point, seed: len(point[name]) + point["n"]},
                        series={metric: lambda point, seed, time: time},
                        fails=lambda point, seed: seed == 3 and HOSTILE,
                        spec=HOSTILE, set=[HOSTILE], version=HOSTILE))
    browser.open("page.html")
    assert browser.texts("h1") == ["A sweep of " + HOSTILE]
    assert metric in browser.texts("h2") and browser.texts("td")[-1] == HOSTILE
    assert browser.hover(f"{metric} by {name}", 0.2)[0] == f"{name} = {HOSTILE}"
    assert browser.hover(f"{metric} by n and {name}", 0.2, 0.2)[1] == f"{name} = {HOSTILE}"
    assert_nothing_was_injected(browser)


def test_hostile_names_in_a_recording_stay_text(browser):
    path = spec("world: {size: [9, 9], vars: {v: 0}}\nmetrics: {v: v}\n"
                f"events: [{{at: 3s, set: {{v: 1 / v}}}}]  # {HOSTILE}\n", "<img src=x>.yaml")
    page_of(recorded(path, status=2))
    browser.open("page.html")
    assert browser.texts("h1") == ["A run of <img src=x>.yaml"]
    assert HOSTILE in browser.texts(".warning")[0]
    assert_nothing_was_injected(browser)
