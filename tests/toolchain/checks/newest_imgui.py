"""Broadside and the inspector's tests work with the newest Dear ImGui. The Meson builds use the system's."""

import os
import shlex
from pathlib import Path

from harness import ROOT, Skip, cxx, need, run


def imgui_flags():
    """Those to compile with, and those to link with. `./dev test all` installs the library, and names its folder."""
    prefix = Path(os.environ.get("SLOOP_NEWEST", ""))
    if not prefix.is_absolute() or not (prefix / "include/imgui.h").exists():
        raise Skip("the newest Dear ImGui is not installed")
    return [f"-isystem{prefix / 'include'}"], [prefix / "lib/libimgui.so", f"-Wl,-rpath,{prefix / 'lib'}"]


def inspector_passes():
    compiling, linking = imgui_flags()
    tests = ROOT / "tests"
    cxx("clang++", *compiling, f"-I{tests}", tests / "inspector/inspector.cpp", tests / "support/main.cpp", *linking)
    run("./a.out")


def window_compiles():
    compiling, _ = imgui_flags()
    sdl = run(need("pkg-config"), "--cflags", "sdl2", check=False)
    if sdl.returncode != 0:
        raise Skip("SDL2 is not installed")
    flags = [flag.replace("-I", "-isystem", 1) for flag in shlex.split(sdl.stdout)]
    cxx("clang++", *compiling, *flags, "-fsyntax-only", ROOT / "examples/broadside/window.cpp")


def cases():
    yield "inspector", inspector_passes
    yield "broadside-window", window_compiles
