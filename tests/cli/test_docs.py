"""The docs' examples are true.

Every `yaml` block must pass `check --strict`; one that starts `# NAME.yaml` is saved under that
name. Every `console` block must print what it shows, and every `python` block must run.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT, fuzzysim, spec

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def shell(command):
    path = f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(["bash", "-c", command], env={**os.environ, "PATH": path},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8").stdout


def check_yaml(text):
    if named := re.match(r"# (\S+\.yaml)\n", text):
        path = Path(named[1])
        path.write_text(text, "utf-8")
    else:
        path = spec(text)
    fuzzysim("check", "--strict", path)
    fuzzysim("run", path, "--duration", "2min")


def check_console(text):
    for session in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, shown = session.split("\n", 1)
        assert shell(command) == shown, command


def check_python(text):
    subprocess.run([sys.executable, "-c", text], check=True)


CHECKS = {"yaml": check_yaml, "console": check_console, "python": check_python}


@pytest.mark.parametrize("page", [page for page in PAGES if set(dict(blocks(page))) & set(CHECKS)],
                         ids=lambda page: page.name)
def test_examples_do_what_the_page_says(page):
    for language, text in blocks(page):
        if language in CHECKS:
            CHECKS[language](text)


def test_links_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            if target.suffix != ".md":
                assert target.exists()
                continue
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w-]", "", text.lower().replace(" ", "-")) for text in headings]
            assert not anchor or anchor in anchors, f"{page.name}: {file}#{anchor}"


def test_the_reference_has_every_key():
    schema = "".join(path.read_text() for path in (ROOT / "lib/src/spec").glob("schema*.cpp"))
    keys = set(re.findall(r'"([a-z_]+)"', schema))
    keys |= set(re.findall(r'"([a-z_0-9]+)"', (ROOT / "lib/src/fuzzy/words.hpp").read_text()))
    pages = [page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md")
             if page.name not in ("tutorial.md", "performance.md", "commands.md", "formats.md")]
    words = set(re.findall(r"\w+", " ".join(pages)))
    assert len(keys) > 80 and keys - words == set()


def test_the_readme_quotes_the_villager():
    villager = re.sub(r"#.*", "", (ROOT / "examples/agents/villager.yaml").read_text())
    quoted = next(text for _, text in blocks(ROOT / "README.md") if text.startswith("goals:"))
    lines = {line.strip() for line in villager.splitlines()}
    assert {line.strip() for line in quoted.splitlines()} <= lines
