"""Tools that only `scripts/test --all` installs."""

import importlib.util
import os
import shutil

import pytest
from conftest import PROGRAM

# Mesa's driver leaks as it is unloaded, and then has no name for a suppression to match.
LEAKS_LET_OFF = {"LSAN_OPTIONS": "detect_leaks=0"}


def need(programs=(), modules=(), files=()):
    """Skips the test if one is missing, or fails it if FUZZYSIM_TEST_ALL is set."""
    missing = [name for name in programs if not shutil.which(name)]
    missing += [name for name in modules if not importlib.util.find_spec(name)]
    missing += [str(path) for path in files if not os.path.exists(path)]
    if missing:
        give_up = pytest.fail if os.environ.get("FUZZYSIM_TEST_ALL") else pytest.skip
        give_up(f"needs {' and '.join(missing)}")


def need_player(name="fuzzysim-player"):
    os.environ.update(LEAKS_LET_OFF)
    need(programs=[str(PROGRAM.with_name(name))])
