"""The player's window under Xvfb, with a mouse and a keyboard."""

import contextlib
import json
import math
import os
import subprocess
from pathlib import Path

from conftest import PROGRAM
from heavy_tools import need, need_player
from waiting import wait_until

WIDTH, HEIGHT = 800, 640
# For a camera that looks straight down from 60 m.
PIXELS_A_METRE = HEIGHT / 2 / math.tan(math.radians(22.5)) / 61.2


@contextlib.contextmanager
def virtual_display():
    need_player()
    need(programs=["Xvfb", "xdotool"])
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
               "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


class Window:
    def __init__(self, display, *words, stderr=None):
        self.display = display
        self.environment = {**os.environ, "DISPLAY": display, "FUZZYSIM_PLAYER_STATUS": "status"}
        Path("status").write_text("")
        self.process = subprocess.Popen([PROGRAM, "replay", *words, "--size", f"{WIDTH}x{HEIGHT}"],
                                        env=self.environment, stdout=subprocess.PIPE, stderr=stderr,
                                        text=True)
        self.until(lambda status: status["has_scene"] or status["message"])
        self.do("search", "--sync", "--name", "fuzzysim", "windowmove", 0, 0,
                "windowfocus", "--sync")

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, timeout=60)

    def drag(self, start, end, button=1):
        self.do("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    def click(self, x, y):
        self.do("mousemove", round(x), round(y), "click", 1)

    def choose(self, label, among="buttons"):
        x, y, _ = self.until(lambda status: label in status[among])[among][label]
        self.click((x + 1) * WIDTH / 2, (1 - y) * HEIGHT / 2)

    def until(self, condition):
        found = []

        def holds():
            assert self.process.poll() is None
            found[:] = map(json.loads, Path("status").read_text().split("\n")[-2:-1])
            return found and condition(found[0])

        wait_until(holds, lambda: f"another status than {found}")
        return found[0]

    def close(self):
        self.do("key", "ctrl+q")
        return self.process.wait(60)
