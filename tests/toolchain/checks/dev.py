"""What ./dev and .ci/run install, build and count. They run on a mock machine, where each tool only logs its call."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from harness import ROOT, Skip, expect, expect_equal, need, read, write

# apt-get and meson read their instructions from files that a case writes: `locked-update`, `locked-install` and
# `unavailable` for the one, and `failing` for the other.
MOCKS = {
    "sudo": 'exec "$@"',
    "sleep": "",
    "ninja": "",
    "apt-get": """
        if [[ -f locked-$1 ]] && (($(<"locked-$1") > 0)); then
            echo $(($(<"locked-$1") - 1)) >"locked-$1"
            echo "E: Could not get lock /mock/lock. It is held by process 1 (apt-get)" >&2
            exit 100
        fi
        for word; do
            if [[ -f unavailable && $word == "$(<unavailable)" ]]; then
                echo "E: Unable to locate package $word" >&2
                exit 100
            fi
        done
        echo "$*" >>"done-$1"
    """,
    "meson": """
        [[ $1 == test ]] || exit 0
        result=OK
        [[ -f failing && $3 == */"$(<failing)" ]] && result=FAIL
        mkdir -p "$3/meson-logs"
        echo '{"name": "mock", "result": "'$result'"}' >"$3/meson-logs/testlog.json"
        [[ $result == OK ]]
    """,
}
REAL = ["bash", "env", "cat", "dirname", "getconf", "grep", "ln", "mkdir", "mktemp", "rm", "sed", "tail", "tee"]


def script(path, body):
    Path(write(path, f'#!{need_path("bash")}\necho "${{0##*/}} $*" >>calls\n{body}\n')).chmod(0o755)


def need_path(program):
    return shutil.which(need(program))


def machine():
    """A copy of the scripts, and a PATH with no compiler, so that nearly every package is missing."""
    if not Path("/etc/debian_version").exists():
        raise Skip("./dev installs packages only on Debian")
    for name in ["dev", ".ci/run", "tools/packages.sh", "tools/cross.sh", "tools/tally.py"]:
        Path(write(name, read(ROOT / name))).chmod(0o755)
    write("tools/lint.py", "print('lint: 1 passed, 0 failed')")
    write("tools/firmware.py", "")
    write("tools/handheld.py", "")
    for name, body in MOCKS.items():
        script(f"bin/{name}", body)
    for name in REAL:
        Path("bin", name).symlink_to(need_path(name))
    Path("bin/python3").symlink_to(sys.executable)


def start(*command):
    for log in "calls", "done-update", "done-install":
        write(log, "")
    return subprocess.run(command, env={"PATH": os.path.abspath("bin")}, stdin=subprocess.DEVNULL, timeout=60,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")


def succeeds(*command):
    result = start(*command)
    expect(result.returncode == 0, f"{' '.join(command)} exited with {result.returncode}\n{result.stdout}")
    return result.stdout


def calls_of(prefix):
    return [line.split() for line in read("calls").splitlines() if line.startswith(prefix)]


def builds_compiled():
    return [Path(call[2]).name for call in calls_of("ninja -C")]


def installed():
    return set(read("done-install").split())


def installs_in_one_go():
    machine()
    Path("bin/ninja").unlink()  # so that every command has something to install
    for command in ["demo", "epidemic", "play", "test", "test all", "coverage", "fuzz", "firmware", "handheld", "lint",
                    "cross"]:
        start("./dev", *command.split())
        expect_equal((command, [call[1] for call in calls_of("apt-get")]), (command, ["update", "install"]))


def waits_for_the_lock():
    machine()
    write("locked-update", "3")
    write("locked-install", "3")
    expect("Waiting for the lock" in succeeds("./dev", "test"), "it waited without a word")
    expect_equal([call[1] for call in calls_of("apt-get")], ["update"] * 4 + ["install"] * 4)
    expect("doctest-dev" in installed(), "it did not install doctest")


def goes_on_without_a_wanted_package():
    machine()
    write("unavailable", "luajit")
    expect("in Debian: luajit\nGoing on without" in succeeds("./dev", "test", "all"), "it did not name the package")
    expect({"doctest-dev", "gdb", "qemu-user"} <= installed(), f"it installed only {installed()}")
    expect_equal(len(calls_of("apt-get update")), 1)


def stops_without_a_needed_package():
    machine()
    write("unavailable", "doctest-dev")
    result = start("./dev", "test")
    expect("Unable to locate package doctest-dev" in result.stdout, f"it hid the reason:\n{result.stdout}")
    expect_equal((result.returncode, builds_compiled()), (1, []))


def plain_test_is_small():
    machine()
    succeeds("./dev", "test")
    expect_equal(builds_compiled(), ["gcc-asan"])
    packages = {word for word in calls_of("apt-get install")[0][2:] if word[0].islower()}
    expect_equal(packages - {"locales", "libglm-dev"},
                 {"g++", "pkg-config", "doctest-dev", "nlohmann-json3-dev", "libtbb-dev"})


def builds_can_be_named():
    machine()
    everything = ["gcc-asan", "clang-asan", "gcc-O2"]
    for names, expected in [(["all"], everything), (["clang-O2", "gcc-asan"], ["clang-O2", "gcc-asan"]),
                            (["all", "gcc-O2"], everything)]:
        succeeds("./dev", "test", *names)
        expect_equal(builds_compiled(), expected)
    expect_equal((start("./dev", "test", "gcc-asan", "plank").returncode, read("calls")), (2, ""))


def ci_does_everything_once():
    machine()
    expect_equal(succeeds(".ci/run").splitlines()[-1], "4 passed, 0 failed, 0 skipped")
    expect_equal(builds_compiled(), ["gcc-asan", "clang-asan", "gcc-O2"])
    for build in "gcc-asan", "gcc-O2":
        write("failing", build)
        result = start(".ci/run")
        expect_equal((result.returncode, result.stdout.splitlines()[-1]), (1, "3 passed, 1 failed, 0 skipped"))


def cross_optimises_on_the_newest_compilers():
    machine()
    for compiler in "g++", "clang++":
        script(f"build-dev/cross/conda/bin/{compiler}", "")
    succeeds("./dev", "cross")
    optimised = [Path(call[2]).name for call in calls_of("meson setup") if {"-Doptimization=2", "-Dwerror=true"} <= {*call}]
    expect_equal(optimised, ["gcc-O2", "clang-O2"])


def cases():
    for case in [installs_in_one_go, waits_for_the_lock, goes_on_without_a_wanted_package,
                 stops_without_a_needed_package, plain_test_is_small, builds_can_be_named, ci_does_everything_once,
                 cross_optimises_on_the_newest_compilers]:
        yield case.__name__.replace("_", "-"), case
