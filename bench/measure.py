"""Takes the measurements that rows ask for. Each function maps names to their values, one for each repetition."""

import json
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import Path

import compile_time

sys.path.append(str(compile_time.ROOT / "tools"))
import firmware

NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}


class Build:
    """A Meson build folder, with the benchmarks enabled."""

    def __init__(self, folder):
        self.folder = Path(folder)
        if not (self.folder / "bench/bench").is_file():
            sys.exit(f"report.py: {folder} has no bench/bench. Is Google Benchmark installed, and the folder compiled?")
        entries = json.loads((self.folder / "compile_commands.json").read_text())
        words = shlex.split(next(entry["command"] for entry in entries if entry["file"].endswith("bench/fetch.cpp")))
        # Without ccache, which would make the compile times meaningless.
        self.compiler = [word for word in takewhile(lambda word: word[0] != "-", words) if not word.endswith("ccache")]
        self.has_entt = "-DBENCH_ENTT=1" in words
        self.has_json = "-DBENCH_JSON=1" in words
        self.includes = [word for word in words if word.startswith("-isystem/")]
        deciding = [word for word in words if word.startswith(("-O", "-DNDEBUG", "-march=", "-fsanitize="))]
        self.flags = sorted(dict.fromkeys(deciding), key=lambda flag: not flag.startswith("-O")) or ["-O0"]

    def compiler_version(self):
        said = subprocess.run([*self.compiler, "--version"], capture_output=True, text=True, check=True)
        return said.stdout.splitlines()[0]


def skip(reason):
    print(f"Skipping {reason}", file=sys.stderr)
    return {}


def benchmarks(program, names, repetitions, seconds):
    """Nanoseconds and counters, all from one interleaved run of a Google Benchmark program."""
    counters = {name.partition(":")[2] for name in names}
    wanted = "|".join(sorted({name.partition(":")[0].replace("*", ".*") for name in names}))
    command = [program, f"--benchmark_filter=^({wanted})(/iterations:[0-9]+)?$"]
    if not program.is_file():
        return skip(f"{program}, which is not compiled")
    if not subprocess.run([*command, "--benchmark_list_tests"], capture_output=True, check=False).stdout:
        return {}
    print(f"Running {program}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / "runs.json"
        command += [f"--benchmark_repetitions={repetitions}", f"--benchmark_min_time={seconds}",
                    "--benchmark_enable_random_interleaving=true", f"--benchmark_out={output}"]
        finished = subprocess.run(command, capture_output=True, text=True, check=False)
        if finished.returncode != 0:
            sys.exit(f"{finished.stderr}report.py: {program} failed")
        runs = json.loads(output.read_text())["benchmarks"]

    samples = defaultdict(list)
    for run in runs:
        if run["run_type"] == "iteration":
            name = run["run_name"].partition("/iterations:")[0]
            samples[name].append(run["cpu_time"] * NANOSECONDS[run["time_unit"]])
            for counter in counters & run.keys():
                samples[f"{name}:{counter}"].append(run[counter])
    return dict(samples)


def compile_times(build, names):
    def wanted(name):
        possible = (build.has_entt or name.endswith("/sloop")) and (build.has_json or "json" not in name)
        return possible and any(fnmatchcase(name, pattern) for pattern in names)

    if any(map(wanted, compile_time.programs())):
        print("Timing the compiler", file=sys.stderr)
    flags = ["-std=c++20", *build.flags, f"-I{compile_time.ROOT / 'include'}", *build.includes]
    return compile_time.measure(build.compiler, flags, wanted)


def game_costs(chip, case, **games):
    costs = {contender: chip.cost(game) for contender, game in games.items()}
    if len({cost.result for cost in costs.values()}) > 1:
        sys.exit(f"report.py: the games of firmware_{case} print different checksums")
    return {f"firmware_{case}/{contender}:{counter}": [getattr(cost, counter)]
            for contender, cost in costs.items() for counter in ("flash", "ram", "instructions")}


def firmware_costs(build, names):
    """The emulator counts exactly, so there is one repetition."""
    if not any(name.startswith("firmware_") for name in names):
        return {}
    if missing := firmware.missing_programs():
        return skip(f"the firmware, which needs {' and '.join(missing)}")
    samples = {}
    for name in firmware.CHIPS:
        chip = firmware.Chip(name, build.folder.parent / "firmware")
        samples |= game_costs(chip, name, sloop=firmware.GAME, hooked=firmware.HOOKED, arrays=firmware.PLAIN)
    chip = firmware.Chip("cortex-m0", build.folder.parent / "firmware")
    for level in (f"O{level}" for level in firmware.LEVELS):
        samples |= game_costs(chip, f"handheld_{level}", sloop=firmware.handheld(level),
                              arrays=firmware.handheld_twin(level))
    return samples


def optimised(build, names, repetitions, seconds):
    if not build.has_entt:
        skip(f"EnTT, without which {build.folder} was built")
    return benchmarks(build.folder / "bench/bench", names, repetitions, seconds)


def everything(build, names, repetitions, seconds):
    samples = optimised(build, names, repetitions, seconds)
    for level in "O0", "Og":
        if own := {name for name in names if name.startswith(f"frame_{level}/")}:
            samples |= benchmarks(build.folder / f"bench/bench-{level}", own, repetitions, seconds)
    return samples | compile_times(build, names) | firmware_costs(build, names)
