"""Monado, a real OpenXR runtime, in the root that scripts/setup-monado makes.

Its remote driver listens on every address, so all of it runs in a network of its own.
"""

import contextlib
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from conftest import PROGRAM, ROOT
from heavy_tools import LEAKS_LET_OFF, need, need_player
from waiting import wait_until

SYSTEM = ROOT / ".cache/monado"
PLAYER = PROGRAM.with_name("fuzzysim-player")
SCREEN = (960, 540)
ISOLATE = """set -e
ip link set lo up
mount --rbind /proc "$1/proc"
mount --rbind /sys "$1/sys"
mount --rbind /dev "$1/dev"
mount -t tmpfs tmpfs "$1/dev/shm"
mount --bind "$2" "$1/tmp"
mount --bind "$3" "$1/opt"
echo ready
exec cat
"""
SETTINGS = {"PATH": "/usr/bin", "HOME": "/tmp", "XDG_RUNTIME_DIR": "/tmp",
            "LD_LIBRARY_PATH": "/tmp/lib", "LIBGL_ALWAYS_SOFTWARE": "1",
            "VK_DRIVER_FILES": "/usr/share/vulkan/icd.d/lvp_icd.json"}


@contextlib.contextmanager
def running(words, **options):
    # Monado would take real-time priority, and starve a small machine.
    limits = ["--pdeathsig=KILL", *(["--bounding-set=-sys_nice"] if os.geteuid() == 0 else [])]
    with subprocess.Popen(["setpriv", *limits, *map(str, words)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


class Machine:
    """Programs in it see `folder` as /tmp, where they start, and ours in /opt."""

    def __init__(self, folder, holder):
        self.folder = folder
        self.tcp_table = Path(f"/proc/{holder.pid}/net/tcp")
        user = [] if os.geteuid() == 0 else ["--user", "--preserve-credentials"]
        self.enter = ["nsenter", f"--target={holder.pid}", "--mount", "--net", *user,
                      shutil.which("chroot"), SYSTEM]

    def run(self, *words, env=None, **options):
        given = {**SETTINGS, **LEAKS_LET_OFF, **(env or {})}
        settings = [f"{name}={value}" for name, value in given.items()]
        return running([*self.enter, "env", "-i", "-C", "/tmp", *settings, *words], **options)

    def listens_on(self, port):
        return f":{port:04X} 00000000:0000 0A" in self.tcp_table.read_text()

    @contextlib.contextmanager
    def monado(self, has_compositor):
        """Without its compositor it shows nothing, and is much faster."""
        settings = {"XRT_NO_STDIN": 1, "P_OVERRIDE_ACTIVE_CONFIG": "remote"}
        if has_compositor:
            settings.update(DISPLAY=":0", XRT_COMPOSITOR_FORCE_XCB=1,
                            XRT_COMPOSITOR_SCALE_PERCENTAGE=50, XRT_COMPOSITOR_DEFAULT_FRAMERATE=10)
        else:
            settings.update(XRT_COMPOSITOR_NULL=1)
        socket, log = self.folder / "monado_comp_ipc", self.folder / "monado.log"
        socket.unlink(missing_ok=True)
        with log.open("w") as output, self.run("monado-service", env=settings, stdout=output,
                                               stderr=output) as service:
            def has_started():
                assert service.poll() is None, log.read_text()
                return socket.exists() and self.listens_on(4242)
            wait_until(has_started, "Monado")
            yield service

    def screen(self):
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        header, colours = struct.unpack_from(">I72xI", dump)
        return Image.frombytes("RGB", SCREEN, dump[header + 12 * colours:], "raw", "BGRX")


def lend_libraries(folder):
    """Copies those that our programs need and the root lacks."""
    folder.mkdir()
    listing = subprocess.run(["ldd", PROGRAM, PLAYER], capture_output=True, text=True).stdout
    for name, path in re.findall(r"(\S+) => (/\S+)", listing):
        if not any(SYSTEM.glob(f"usr/lib/*/{name}")):
            shutil.copy(path, folder / name)


@contextlib.contextmanager
def machine(folder):
    """With an X server on :0, and with Monado not yet started."""
    with contextlib.ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setenv("PATH", os.environ["PATH"] + ":/usr/sbin")
        need_player()
        need(programs=["ip", "nsenter", "setpriv", "unshare",
                       str(SYSTEM / "usr/bin/monado-service")])
        lend_libraries(folder / "lib")
        user = [] if os.geteuid() == 0 else ["--map-root-user"]
        holder = stack.enter_context(running(
            ["unshare", "--mount", "--net", *user, "sh", "-c", ISOLATE, "sh", SYSTEM, folder,
             PROGRAM.parent], stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        assert holder.stdout.readline() == b"ready\n", "could not make namespaces for Monado"
        inside = Machine(folder, holder)
        server = stack.enter_context(inside.run(
            "Xvfb", ":0", "-screen", "0", "{}x{}x24".format(*SCREEN), "-fbdir", "/tmp", "-noreset",
            "-nocursor", "-displayfd", "1", stdout=subprocess.PIPE))
        assert server.stdout.readline() == b"0\n", "Xvfb did not start"
        yield inside
