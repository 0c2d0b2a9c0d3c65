"""The Quest's app, as far as it can be built and run without an NDK."""

import os
import struct
import subprocess
import zipfile
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT, fuzzysim
from heavy_tools import need

CLANG = ["clang++", "@tests/android/flags.txt", "-Werror"]
SHELL = sorted((ROOT / "vr_player/android").glob("*.cpp"))
LIBRARIES = ("libfuzzysim_quest.so", "libopenxr_loader.so")


def run(*words, status=0, **options):
    result = subprocess.run(list(map(str, words)), capture_output=True, encoding="utf-8",
                            timeout=600, **options)
    assert result.returncode == status, result.stdout + result.stderr
    return result


def compile_together(sources, *flags):
    need(programs=["clang++"])
    need(files=["/usr/include/android/android/native_activity.h", "/usr/include/GLES3/gl3.h",
                "/usr/include/android/android/log.h", "/usr/include/android/nativehelper/jni.h",
                "/usr/include/openxr/openxr.h"])
    # As one file, since most of the time goes on headers.
    text = "".join(f'#include "{source}"\n' for source in sources)
    run(*CLANG, "-xc++", "-", *flags, input=text, cwd=ROOT)


def test_the_sources_compile_against_androids_headers():
    compile_together([*SHELL, *sorted((ROOT / "vr_player/xr").glob("*.cpp"))], "-fsyntax-only")


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Runs the shell among the stand-ins of tests/android, and returns what it asked of them."""
    program = tmp_path_factory.mktemp("android") / "stand_in"
    others = ["tests/android/stand_in.cpp", "vr_player/xr/calls.cpp", "vr_player/xr/gl_version.cpp",
              "lib/src/core/os.cpp", "lib/src/core/os_outputs.cpp", "lib/src/core/os_posix.cpp"]
    compile_together([*SHELL, *others], "-o", program, "-lfmt", "-lEGL", "-lGLESv2")

    def started(story="exit"):
        Path("private").mkdir(exist_ok=True)
        environment = {**os.environ, "EGL_PLATFORM": "surfaceless"}
        return run(program, "files", "private", story, env=environment).stdout.splitlines()
    return started


def test_the_activity_is_finished_and_waited_for(start):
    opening = ["attach", "loader", "recording demo.fzr"]
    closing = ["finish", "destroyed", "detach"]
    assert start() == [*opening, "context", *closing]
    assert start("destroy") == [*opening, "context", "destroyed", "abandon", "detach"]
    for story, cause in ("old-runtime", "XR_KHR_opengl_es_enable"), ("old-driver", "ES 4.0"):
        lines = start(story)
        assert cause in lines.pop(3) and lines == [*opening, *closing]


def test_the_demo_and_the_order_of_recordings(start):
    def listed():
        return [line.split()[1] for line in start() if line.startswith("recording")]

    Path("files").mkdir()
    Path("files/sent.fzr").touch()
    Path("files/.latest").write_text("sent.fzr")
    assert listed() == ["sent.fzr", "demo.fzr"]
    assert Path("files/demo.fzr").read_text() == "the demo"
    Path("files/demo.fzr").unlink()
    assert listed() == ["sent.fzr"]
    Path("files/sent.fzr").unlink()
    assert listed() == ["demo.fzr"]


def test_only_the_start_that_was_asked_to_be_live_is(start):
    Path("files").mkdir()
    Path("files/sent.fzr").touch()
    Path("files/.latest").write_text("sent.fzr\nlive")
    assert start()[2:4] == ["live", "recording sent.fzr"]
    assert "live" not in start()


def test_a_folder_that_cannot_be_written_stops_nothing(start):
    Path("files").touch()
    lines = start()
    assert "cannot make the folder" in lines[2] and "context" in lines


def build_quest(*words, status=0, **environment):
    environment = {"PATH": os.environ["PATH"], "HOME": os.getcwd(), "ANDROID_HOME": os.getcwd(),
                   "FUZZYSIM_NO_INSTALL": "1", **environment}
    return run(ROOT / "scripts/build-quest", *words, status=status, env=environment).stderr


def test_a_missing_or_old_ndk_is_explained():
    assert "set ANDROID_NDK_HOME" in build_quest(status=3)
    assert "'.' is not an NDK" in build_quest(status=3, ANDROID_NDK_HOME=".")
    for version in "9.0.1", "25.2.9519653":
        Path(f"ndk/{version}/build/cmake").mkdir(parents=True)
        Path(f"ndk/{version}/build/cmake/android.toolchain.cmake").touch()
        Path(f"ndk/{version}/source.properties").write_text(f"Pkg.Revision = {version}\n")
    assert "25.2.9519653, which is too old" in build_quest(status=3)
    assert "--out needs a value" in build_quest("--out", status=2)


def test_missing_tools_are_explained():
    Path("tools").mkdir()
    for name in "bash", "dirname", "nproc", "sort", "tail":
        Path("tools", name).symlink_to(run("which", name).stdout.strip())
    said = build_quest("--libraries", ".", status=3, PATH=str(Path("tools").resolve()))
    assert "zip is needed" in said and "sdkmanager" in said


def start_of_data(apk, entry):
    lengths = struct.unpack_from("<HH", apk, entry.header_offset + 26)
    return entry.header_offset + 30 + sum(lengths)


def test_packing():
    need(programs=["aapt2", "apksigner", "clang", "keytool", "ld.lld", "zip", "zipalign"])
    need(files=["/usr/share/android-framework-res/framework-res.apk"])
    for name in LIBRARIES:
        run("clang", "--target=aarch64-linux-android29", "-fuse-ld=lld", "-shared", "-nostdlib",
            "-xc", "-", "-o", name, input="void ANativeActivity_onCreate(void) {}")
    flags = ["--libraries", ".", "--program", PROGRAM, "--out"]
    said = build_quest(*flags, "a b/player.apk")
    assert "making a debug key" in said and "warn" not in said
    assert Path(".local/share/fuzzysim/debug.keystore").stat().st_mode & 0o077 == 0
    # The key is kept, and the same APK is not installed again.
    assert "key" not in build_quest(*flags, "player.apk").replace(os.getcwd(), "")
    apk = Path("player.apk").read_bytes()
    assert apk == Path("a b/player.apk").read_bytes()

    assert "Scheme v3): true" in run("apksigner", "verify", "-v", "player.apk").stdout
    run("zipalign", "-c", "-p", "4", "player.apk")
    with zipfile.ZipFile("player.apk") as archive:
        for name in LIBRARIES:
            entry = archive.getinfo(f"lib/arm64-v8a/{name}")
            assert entry.compress_type == zipfile.ZIP_STORED
            assert start_of_data(apk, entry) % 4096 == 0
        demo = Path(archive.extract("assets/demo.fzr"))
    assert "ignite" in fuzzysim("trace", demo, "--table", "events").stdout
    assert str(ROOT).encode() not in demo.read_bytes()

    badging = run("aapt2", "dump", "badging", "player.apk").stdout
    for fact in ("native-code: 'arm64-v8a'", "activity: name='android.app.NativeActivity'",
                 f"versionName='{fuzzysim('--version').stdout.split()[-1]}'"):
        assert fact in badging
    manifest = run("aapt2", "dump", "xmltree", "--file", "AndroidManifest.xml", "player.apk").stdout
    for name in ("fuzzysim_quest", "hardware.vr.headtracking", "com.oculus.supportedDevices",
                 "oculus.intent.category.VR", "openxr.intent.category.IMMERSIVE_HMD",
                 "openxr.permission.OPENXR_SYSTEM", "openxr.system_runtime_broker"):
        assert f'{name}"' in manifest

    Path("wrong").write_text("not a key")
    assert "cannot sign with 'wrong'" in build_quest(*flags, "player.apk", status=3,
                                                     FUZZYSIM_KEYSTORE="wrong")
    assert Path("player.apk").read_bytes() == apk
