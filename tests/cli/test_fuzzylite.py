"""The engines that Debian's fuzzylite package installs, against their tables of right answers."""

from pathlib import Path

import numpy as np
import pytest
from conftest import fuzzysim, table

FOLDER = Path("/usr/share/doc/fuzzylite/examples")
TABLES = sorted(FOLDER.rglob("*.fld"))
pytestmark = pytest.mark.skipif(not TABLES, reason="fuzzylite's examples are not installed")


def output_widths(fll):
    """The width of each output's range, by name."""
    widths, output = {}, None
    for line in fll.read_text().splitlines():
        key, _, value = line.strip().partition(":")
        if key.endswith("Variable"):
            output = value.strip() if key == "OutputVariable" else None
        elif key == "range" and output:
            low, high = map(float, value.split())
            widths[output] = high - low
    return widths


@pytest.mark.parametrize("fld", TABLES, ids=lambda path: str(path.relative_to(FOLDER)))
def test_an_engine_matches_its_table_and_again_after_a_trip_through_yaml(fld):
    fll = fld.with_suffix(".fll")
    fuzzysim("convert", fll, "-o", "there.yaml")
    fuzzysim("convert", "there.yaml", "-o", "back.fll")
    results = table("eval", fll, "--input", fld)
    for path in ("there.yaml", "back.fll"):
        assert results.equals(table("eval", path, "--input", fld))
    for name, width in output_widths(fll).items():
        np.testing.assert_allclose(results[name], results[name + "_in"], rtol=0, atol=1e-4 * width)
