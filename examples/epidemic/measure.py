#!/usr/bin/env python3
"""Prints the tables of docs/epidemic.md: how time grows with the agents, and memory with the steps. Needs Linux.

    measure.py PROGRAM
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STEPS = 30
REPETITIONS = 3


def run(program, *flags):
    """Gives the CPU seconds, the peak resident KiB and what was printed."""
    with tempfile.TemporaryDirectory() as folder:
        child = subprocess.Popen([program, *map(str, flags)], cwd=folder, stdout=subprocess.PIPE, text=True)
        # Poll for the peak, because the one from wait4 includes this script's memory, which the child had until exec.
        peak = 0
        while found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text()):
            peak = int(found[1])
            time.sleep(0.002)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"measure.py: the run with {flags} failed")
        return usage.ru_utime + usage.ru_stime, peak, dict(line.split() for line in child.stdout)


def main(program):
    program = Path(program).resolve()
    print("| capacity | start and finish | a step | a step, for each slot | allocated | peak resident |")
    print("|---|---|---|---|---|---|")
    for agents in 100_000, 1_000_000, 10_000_000:
        fixed, steps = [], []
        for _ in range(REPETITIONS):
            fixed.append(run(program, "--agents", agents, "--steps", 0)[0])
            seconds, peak, printed = run(program, "--agents", agents, "--steps", STEPS)
            steps.append((seconds - fixed[-1]) / STEPS)
        step = statistics.median(steps)
        print(f"| {agents:,} | {statistics.median(fixed) * 1e3:.0f} ms | {step * 1e3:.1f} ms "
              f"| {step / agents * 1e9:.1f} ns | {int(printed['bytes']) / 2**20:.1f} MiB | {peak / 1024:.1f} MiB |")

    print("\n| steps | births | refused births | peak resident |\n|---|---|---|---|")
    for steps in 1_000, 10_000, 100_000:
        _, peak, printed = run(program, "--agents", 10_000, "--steps", steps, "--checkpoint", "saved")
        print(f"| {steps:,} | {int(printed['births']):,} | {int(printed['refused_births']):,} | {peak:,} KiB |")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
