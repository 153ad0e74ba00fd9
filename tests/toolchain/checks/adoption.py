"""Each way to take sloop with Meson or CMake builds and runs a program outside the checkout."""

import filecmp
import json
import os
import shutil
from pathlib import Path

from consumers import VERSION, documented, expect_game, snapshot, write_game
from harness import HERE, ROOT, Skip, expect, expect_equal, need, read, run, write

URL = "https://example.com/sloop.git"  # as the page has it
CMAKE_PROJECT = "cmake_minimum_required(VERSION 3.21)\nproject(game CXX)\nadd_executable(game game.cpp)\n"


def files_under(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


def build_with_meson(*options):
    """Gives the compiler's command."""
    write_game("meson.build", documented("dependency('sloop')") + f"assert(sloop.version() == '{VERSION}')\n")
    log = run(need("meson"), "setup", *options, "game/build", "game").stdout
    expect("doctest" not in log and "benchmark" not in log, f"it looked for the tests' libraries:\n{log}")
    run(need("ninja"), "-C", "game/build")
    expect_game("game/build/game")
    expect_equal(json.loads(read("game/build/meson-info/intro-installed.json")), {})
    return only_command()


def build_with_cmake(text, *options):
    write_game("CMakeLists.txt", CMAKE_PROJECT + text)
    run(need("cmake"), "-GNinja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options, "-Bgame/build", "-Sgame")
    run(need("ninja"), "-C", "game/build")
    expect_game("game/build/game")
    return only_command()


def only_command():
    entries = json.loads(read("game/build/compile_commands.json"))
    expect_equal([Path(entry["file"]).name for entry in entries], ["game.cpp"])
    shutil.move("game/build", f"built-{len(list(Path().glob('built-*')))}")
    return entries[0]["command"]


def meson_wrap():
    write("game/subprojects/sloop.wrap", documented("[wrap-git]").replace(URL, snapshot().as_uri()))
    expect("subprojects/sloop/include" in build_with_meson("--wrap-mode=forcefallback"), "it took another copy")


def cmake_fetch_content():
    command = build_with_cmake(documented("FetchContent_Declare").replace(URL, snapshot().as_uri()))
    expect("sloop-src/include" in command, "it took another copy")
    scripts = [read(path) for path in Path("built-0").rglob("cmake_install.cmake")]
    expect(len(scripts) > 1 and not any("file(INSTALL" in script for script in scripts), "it would install files")


def newest_cmake():
    """`./dev test all` installs it, and names its folder."""
    cmake = Path(os.environ.get("SLOOP_NEWEST", ""), "bin/cmake")
    if not cmake.is_absolute() or not cmake.exists():
        raise Skip("the newest CMake is not installed")
    return cmake


def configure_quietly(cmake, *options):
    need("ninja")
    expect_equal(run(cmake, "-GNinja", *options).stderr, "")


def exports_a_library(find_cmake):
    """A library fetches sloop and installs both. With their sources gone, a game finds the library and uses sloop."""
    cmake, source, prefix = find_cmake(), snapshot(), Path("prefix").resolve()
    fetch = documented("FetchContent_Declare").replace(URL, source.as_uri()).partition("target_link_libraries")[0]
    write("engine/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(engine CXX)\n"
          + documented("SLOOP_INSTALL") + fetch + documented("add_library(engine")
          + "export(EXPORT engine-targets FILE from-the-build.cmake)\n")
    write("engine/engine-config.cmake", documented("find_dependency"))
    write("engine/engine.cpp", "#include <sloop/entity.hpp>\nint launch() { return 0; }\n")
    configure_quietly(cmake, "-Bengine/build", "-Sengine")
    run(cmake, "--build", "engine/build")
    run(cmake, "--install", "engine/build", "--prefix", prefix)
    shutil.rmtree("engine")
    shutil.rmtree(source)

    write_game("CMakeLists.txt", CMAKE_PROJECT + "find_package(engine REQUIRED)\n"
               "target_link_libraries(game PRIVATE engine::engine)\n")
    write("game/game.cpp", read("game/game.cpp") + "int launch();\nint launched = launch();\n")
    configure_quietly(cmake, f"-DCMAKE_PREFIX_PATH={prefix}", "-Bgame/build", "-Sgame")
    run(cmake, "--build", "game/build")
    expect_game("game/build/game")


def newest_cmake_does_not_warn():
    for _ in "first time", "again":
        configure_quietly(newest_cmake(), "-Bbuild", f"-S{ROOT}")


def install_with_cmake(source, prefix):
    run(need("cmake"), "-GNinja", f"-DCMAKE_INSTALL_PREFIX={prefix}", "-Bcmake-build", f"-S{source}")
    run("cmake", "--install", "cmake-build")


def tarball_builds_and_installs():
    """Meson and CMake install the same files, which serve either of them, also after a move."""
    bare = ["--auto-features=disabled", "-Dtoolchain_tests=false", "-Ddebug=false"]
    run(need("meson"), "setup", *bare, "dist", snapshot())
    run("meson", "dist", "-C", "dist", "--no-tests", "--formats=gztar")
    shutil.rmtree("sloop")
    run("tar", "xf", f"dist/meson-dist/sloop-{VERSION}.tar.gz")
    source, by_meson, by_cmake, moved = (Path(name).resolve() for name in [f"sloop-{VERSION}", "meson", "cmake", "moved"])

    run("meson", "setup", *bare, f"--prefix={by_meson}", "build", source)
    run(need("ninja"), "-C", "build", "examples/pirates", "single-header")
    expect_equal(run("build/examples/pirates").stdout, read(HERE / "pirates.txt"))
    expect(read("build/tools/sloop.hpp").startswith(f"// sloop {VERSION} "), "the single header has another version")

    run("meson", "install", "-C", "build", "--no-rebuild")
    install_with_cmake(source, by_cmake)
    expect_equal(files_under(by_meson / "include"), files_under(source / "include"))
    expect_equal(files_under(by_cmake), files_under(by_meson))
    expect_equal(filecmp.cmpfiles(by_meson, by_cmake, files_under(by_meson), shallow=False)[1], [])
    shutil.rmtree(source)
    shutil.rmtree(by_cmake)
    by_meson.rename(moved)

    need("pkg-config")
    expect(str(moved) in build_with_meson(f"--pkg-config-path={moved}/share/pkgconfig"), "Meson took another copy")
    command = build_with_cmake(documented("find_package(sloop"), f"-DCMAKE_PREFIX_PATH={moved}")
    expect(str(moved) in command, "CMake took another copy")


def versions_that_serve():
    """For an installed version and a requested one: whether find_package accepts it."""
    cases = [("0.3.2", "0.3", 1), ("0.3.2", "0.3.2 EXACT", 1), ("0.3.2", "", 1), ("0.3.2", "0.3.1 EXACT", 0),
             ("0.3.2", "0.3.3", 0), ("0.3.2", "0.2", 0), ("2.1.0", "2.0", 1), ("2.1.0", "1.9", 0), ("2.1.0", "3", 0),
             ("0.3.2", "0...<1", 1), ("0.3.2", "0.1...0.4", 1), ("0.3.2", "0.3.2...0.4", 1), ("0.3.2", "0...0.3.2", 1),
             ("0.3.2", "0.3...<0.3.2", 0), ("0.3.2", "0.3...0.3.1", 0), ("0.3.2", "0.3.3...1", 0),
             ("2.1.0", "1...<3", 1), ("2.1.0", "1...<2", 0), ("2.1.0", "2...2.0.9", 0)]
    lines = ["cmake_minimum_required(VERSION 3.21)", "project(asks NONE)"]
    template = read(ROOT / "tools/package/sloop-config-version.cmake.in")
    for installed, request, _ in cases:
        write(f"{installed}/sloop-config-version.cmake", template.replace("@SLOOP_VERSION@", installed))
        write(f"{installed}/sloop-config.cmake", "")
        lines += [f'find_package(sloop {request} QUIET NO_DEFAULT_PATH PATHS "{Path(installed).resolve()}")',
                  "message(${sloop_FOUND})", "unset(sloop_DIR CACHE)"]
    write("CMakeLists.txt", "\n".join(lines))
    need("ninja")
    expect_equal(run(need("cmake"), "-GNinja", "-Bbuild", "-S.").stderr.split(), [str(case[2]) for case in cases])


# What ESP-IDF does with a component's CMakeLists.txt, by the "Build System" chapter of its manual. It runs the file as a
# script to learn what it requires, and then adds its folder. One with no sources becomes an interface library.
IDF_SCRIPT = """
macro(idf_component_register)
  message("registered")
  return()
endmacro()
include("${COMPONENT_DIR}/CMakeLists.txt")
"""
IDF_BUILD = """
function(idf_component_register)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "" INCLUDE_DIRS)
  add_library(idf_sloop INTERFACE)
  target_include_directories(idf_sloop INTERFACE ${given_INCLUDE_DIRS} ${given_UNPARSED_ARGUMENTS})
endfunction()
target_compile_options(game PRIVATE -std=gnu++23)
"""


def esp_idf_component():
    """On a mock of ESP-IDF: as a component, and as a folder that another component adds."""
    settings = ["-DESP_PLATFORM=1", f"-DCOMPONENT_DIR={ROOT}"]
    expect_equal(run(need("cmake"), *settings, "-P", write("script.cmake", IDF_SCRIPT)).stderr, "registered\n")
    adding = IDF_BUILD + f'add_subdirectory("{ROOT}" sloop)\n'
    build_with_cmake(adding + "target_link_libraries(game PRIVATE idf_sloop)\n", *settings)
    build_with_cmake(adding + "target_link_libraries(game PRIVATE sloop::sloop)\n", *settings, "-DCOMPONENT_DIR=/main")


def cases():
    yield "meson-wrap", meson_wrap
    yield "cmake-fetch-content", cmake_fetch_content
    yield "esp-idf-component", esp_idf_component
    yield "cmake-exports-a-library", exports_a_library, lambda: need("cmake")
    yield "newest-cmake-exports-a-library", exports_a_library, newest_cmake
    yield "newest-cmake-does-not-warn", newest_cmake_does_not_warn
    yield "tarball-builds-and-installs", tarball_builds_and_installs
    yield "versions-that-serve", versions_that_serve
