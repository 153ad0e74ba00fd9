#!/usr/bin/env python3
"""Tests examples/epidemic from the outside, as its users meet it.

    run.py PROGRAM [UNITTEST_ARGUMENT...]
"""

import csv
import os
import pty
import re
import resource
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

# Soon full, and with many births and deaths, so that slots are reused and parents compete for them.
BUSY = "--agents 5000 --seed 7 --infected 0.02 --births 0.03 --deaths 0.01"
FOREVER = "--steps 1000000000"
linux_only = unittest.skipUnless(sys.platform == "linux", "it reads /proc")


def status_of(child, field):
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())[1])


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, flags, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        child = subprocess.Popen([PROGRAM, *flags.split()], cwd=self.folder, text=True, **options)
        self.addCleanup(child.__exit__, None, None, None)
        self.addCleanup(child.kill)
        return child

    def finish(self, flags):
        """What a good run printed, by name."""
        child = self.start(flags)
        printed, complaint = child.communicate(timeout=60)
        self.assertEqual((child.returncode, complaint), (0, ""))
        self.assertRegex(printed, r"\nchecksum [0-9a-f]{16}\n\Z")
        return dict(line.split() for line in printed.splitlines())

    def outcome(self, flags):
        """All that a run gives. The files are removed, so that the next run cannot lean on them."""
        printed, files = self.finish(flags), self.files()
        for name in "epidemic.csv", "epidemic.svg":
            (self.folder / name).unlink()
        return printed, files["epidemic.csv"], files["epidemic.svg"]

    def rows(self, flags):
        lines = self.outcome(flags)[1].decode().splitlines()
        return [{name: int(value) for name, value in row.items()} for row in csv.DictReader(lines)]

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def size(self, name):
        try:
            return (self.folder / name).stat().st_size
        except FileNotFoundError:
            return 0

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.0005)

    def fails(self, flags, reason, **options):
        child = self.start(flags, **options)
        printed, complaint = child.communicate(timeout=60)
        self.assertEqual((child.returncode, printed), (1, ""))
        self.assertRegex(complaint, r"\Aepidemic: [^\n]+\n\Z")
        self.assertIn(reason, complaint)

    def refused(self, flags, reason):
        with self.subTest(flags):
            before = self.files()
            self.fails(flags, reason)
            self.assertEqual(self.files(), before)


class Model(Case):
    def test_the_defaults_give_a_wave_that_rises_and_passes(self):
        infected = [row["infected"] for row in self.rows("--agents 20000 --steps 160")]
        self.assertEqual(infected[0], 18)
        self.assertGreater(max(infected), 4000)
        self.assertLess(infected[-1], max(infected) / 5)

    def test_every_agent_is_accounted_for_and_births_are_refused_only_when_full(self):
        rows = self.rows(f"{BUSY} --steps 60")
        self.assertEqual([row["step"] for row in rows], list(range(61)))
        for before, row in zip(rows, rows[1:]):
            self.assertEqual(row["alive"], row["susceptible"] + row["infected"] + row["recovered"])
            self.assertEqual(row["alive"], 4500 + row["births"] - row["disease_deaths"] - row["other_deaths"])
            if row["refused_births"] != before["refused_births"]:
                self.assertEqual(row["alive"], 5000)
        self.assertGreater(rows[-1]["refused_births"], 0)

    def test_the_buffers_hold_a_step_in_which_everyone_gives_birth_or_dies(self):
        for agents in 1, 64, 65, 2049, 4160, 262_209:
            full = f"--agents {agents} --fill 1 --steps 2"
            last = self.rows(f"{full} --births 1 --deaths 0 --lethality 0")[-1]
            self.assertEqual((last["births"], last["refused_births"]), (0, 2 * agents))
            last = self.rows(f"{full} --deaths 1")[-1]
            self.assertEqual((last["alive"], last["other_deaths"]), (0, agents))

    def test_one_step_follows_the_stated_chances(self):
        def check(flags, column, chance, among=100_000):
            count = self.rows(f"--fill 1 --steps 1 --births 0 --deaths 0 --lethality 0 {flags}")[1][column]
            self.assertAlmostEqual(count, among * chance, delta=5 * (among * chance * (1 - chance)) ** 0.5, msg=flags)

        check("--deaths 0.2", "other_deaths", 0.2)
        check("--births 0.3", "refused_births", 0.3)
        check("--infected 1 --lethality 0.4", "disease_deaths", 0.4)
        check("--infected 1 --recovery 0.1", "recovered", 0.1)
        # Each of 50,000 infected agents is in a given one of 100 x 100 cells with a chance of 1 in 10,000.
        check("--infected 0.5 --density 10 --transmission 0.05", "susceptible", (1 - 0.05 / 10_000) ** 50_000, 50_000)

    def test_the_disease_does_not_spread_far_among_agents_who_stand_still(self):
        cases = [self.rows(f"--agents 5000 --steps 80 --speed {speed}")[-1]["cases"] for speed in (0, 2)]
        self.assertGreater(cases[1], 20 * cases[0])

    def test_every_parameter_changes_the_curves(self):
        usual = self.rows(f"{BUSY} --steps 20")
        for flag in re.findall(r"--\w+ [NX]", self.start("--help").communicate()[0].partition("The model")[2]):
            changed = flag.replace(" N", " 4000").replace(" X", " 0.5")
            self.assertNotEqual(self.rows(f"{BUSY} --steps 20 {changed}"), usual, changed)

    def test_any_number_of_threads_gives_the_same_run(self):
        flags = f"{BUSY} --agents 20000 --steps 40"
        serial = self.outcome(flags)
        for threads in 2, 3, 8:
            self.assertEqual(self.outcome(f"{flags} --threads {threads}"), serial)

    def test_no_contact_is_lost_when_the_infected_outnumber_the_room_in_the_grid(self):
        for threads in 1, 3:
            printed = self.finish(f"{BUSY} --agents 20000 --infected 0.6 --steps 12 --threads {threads}")
            # These come from a plain count of the infected in each cell.
            self.assertEqual([printed[name] for name in ("cases", "recovered", "births")], ["18224", "7674", "4671"])

    @linux_only
    def test_it_uses_the_threads_that_it_is_given(self):
        child = self.start(f"{BUSY} {FOREVER} --threads 3 --csv /dev/stdout")
        for _ in range(3):
            child.stdout.readline()
        self.assertEqual(status_of(child, "Threads"), 3)


class Checkpoints(Case):
    def test_a_run_in_pieces_has_the_same_checksum_curves_and_plot(self):
        whole = self.outcome(f"{BUSY} --steps 60")
        self.outcome(f"{BUSY} --steps 0 --checkpoint saved")
        self.outcome("--resume saved --steps 23 --checkpoint saved --threads 3")
        self.assertEqual(self.outcome(f"{BUSY} --resume saved --steps 60 --checkpoint saved"), whole)
        self.assertEqual(self.outcome("--resume saved"), whole)
        self.assertEqual(list(self.files()), ["saved"])

    def test_a_released_checkpoint_goes_on_as_it_did(self):
        (self.folder / "saved").write_bytes(Path(__file__).with_name("released.checkpoint").read_bytes())
        printed = self.finish("--resume saved --steps 40")
        self.assertEqual([printed[name] for name in ("cases", "recovered", "births")], ["73", "36", "28"])

    def test_a_repeated_command_keeps_the_checkpoint_that_it_does_not_resume(self):
        first = self.finish(f"{BUSY} --steps 9 --checkpoint saved")["checksum"]
        for number in (1, 2):
            _, said = self.start(f"{BUSY} --steps 3 --checkpoint saved").communicate()
            self.assertIn(f"saved.old-{number}", said)
        self.assertEqual(self.finish("--resume saved.old-1")["checksum"], first)

    def test_a_signal_saves_the_step_that_was_reached(self):
        for number in signal.SIGINT, signal.SIGTERM:
            child = self.start(f"{BUSY} {FOREVER} --checkpoint saved --checkpoint-every 1000000")
            self.wait_until(lambda: self.size("epidemic.csv") > 500)
            child.send_signal(number)
            printed, complaint = child.communicate(timeout=60)
            self.assertEqual(child.returncode, -number)
            step = int(re.search(r"stopped at step (\d+); go on with --resume saved", complaint)[1])
            self.assertIn(self.finish(f"--resume saved --steps {step}")["checksum"], printed)
            steps = f"--steps {step + 10}"
            self.assertEqual(self.outcome(f"--resume saved {steps}"), self.outcome(f"{BUSY} {steps}"))

    def test_a_kill_in_the_middle_of_a_save_leaves_the_last_checkpoint_good(self):
        flags = f"{BUSY} --agents 200000"
        child = self.start(f"{flags} {FOREVER} --checkpoint saved --checkpoint-every 1")

        def stopped_in_a_save():
            if self.size("saved") == 0:
                return False
            child.send_signal(signal.SIGSTOP)
            os.waitpid(child.pid, os.WUNTRACED)
            if 0 < self.size("saved.partial") < self.size("saved") * 0.9:
                return True
            child.send_signal(signal.SIGCONT)
            return False

        self.wait_until(stopped_in_a_save)
        child.kill()
        self.assertEqual(child.wait(), -signal.SIGKILL)
        steps = f"--steps {len(self.files()['epidemic.csv'].splitlines())}"
        self.refused("--resume saved.partial", "ends early")
        self.assertEqual(self.outcome(f"--resume saved {steps} --checkpoint saved"), self.outcome(f"{flags} {steps}"))
        self.assertEqual(list(self.files()), ["saved"])

    def test_a_save_that_runs_out_of_room_leaves_the_last_checkpoint_good(self):
        self.finish(f"{BUSY} --steps 5 --checkpoint saved")
        before = self.files()
        self.fails("--resume saved --steps 9 --checkpoint saved", "cannot write saved: File too large",
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)))
        self.assertEqual(self.files().keys(), before.keys())
        self.assertEqual(self.files()["saved"], before["saved"])


class Memory(Case):
    def test_memory_gives_the_largest_capacity_that_fits_also_on_a_resume(self):
        printed = self.finish("--memory 1M --steps 1 --checkpoint saved")
        self.assertLessEqual(int(printed["bytes"]), 2**20)
        self.assertGreater(int(self.finish(f"--agents {int(printed['capacity']) + 1} --steps 0")["bytes"]), 2**20)
        self.assertEqual(self.finish("--memory 1024k --resume saved"), printed)

    @linux_only
    def test_a_run_and_its_resume_need_little_more_than_the_memory_given(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_DATA, (17 * 2**20, 17 * 2**20))

        for flags in "--memory 16M --steps 1 --checkpoint saved", "--resume saved --steps 2":
            self.assertEqual(self.start(flags, preexec_fn=limit).wait(), 0)
        self.fails("--memory 18M", "cannot get", preexec_fn=limit)

    @linux_only
    def test_memory_stays_flat(self):
        child = self.start(f"{BUSY} --agents 100 {FOREVER} --csv /dev/stdout --checkpoint saved --checkpoint-every 4000")
        resident = []
        for steps in 5_000, 50_000:
            for _ in range(steps):
                self.assertTrue(child.stdout.readline())
            resident.append(status_of(child, "RssAnon"))
        self.assertLess(resident[1] - resident[0], 48)  # KiB: less than a byte a step


class Interface(Case):
    def test_the_plot_of_a_long_run_is_small_and_keeps_a_short_peak(self):
        # All are infected at step 0, and nobody from step 1.
        plot = self.outcome("--agents 50 --fill 1 --infected 1 --recovery 1 --steps 20000")[2]
        self.assertLess(len(plot), 150_000)
        curves = [[tuple(map(float, point.split(","))) for point in curve.get("points").split()]
                  for curve in ElementTree.fromstring(plot).findall("{*}polygon")]
        alive, infected = curves[0], curves[2]
        self.assertEqual(len(curves), 8)
        self.assertEqual(infected[0], alive[0])
        self.assertGreater(infected[1][1], infected[0][1] + 100)

    def test_progress_is_shown_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.assertEqual(self.start("--agents 100 --steps 5", stderr=terminal).wait(), 0)
        os.close(terminal)
        self.assertIn(b"step 0 of 5", os.read(screen, 1000))

    def test_the_help_and_the_manual_list_the_same_flags(self):
        child = self.start("--help")
        flags = set(re.findall(r"^  (--[a-z-]+)", child.communicate()[0], re.MULTILINE))
        manual = (Path(__file__).resolve().parents[2] / "docs/epidemic.md").read_text(encoding="utf-8")
        self.assertEqual((child.returncode, self.files()), (0, {}))
        self.assertIn("--agents", flags)
        self.assertEqual(flags, set(re.findall(r"^\| `(--[a-z-]+)", manual, re.MULTILINE)))

    def test_a_bad_flag_gets_one_line_and_changes_no_file(self):
        self.finish(f"{BUSY} --steps 5 --checkpoint saved")
        os.mkfifo(self.folder / "pipe")
        (self.folder / "link").symlink_to("saved")
        for flags, reason in {
            "--agent 5": "unknown flag '--agent'",
            "--steps": "--steps needs a value",
            "--csv --steps 5": "--csv needs a value",
            "--agents 0": "--agents takes a whole number from 1",
            "--agents=12x": "not '12x'",
            "--steps -1": "--steps takes",
            "--seed 18446744073709551616": "--seed takes",
            "--threads 0": "--threads takes",
            "--recovery 1.5": "--recovery takes a number from 0 to 1",
            "--speed nan": "--speed takes",
            "--memory lots": "--memory takes a size",
            "--memory 100": "--memory is too small",
            "--memory 1M --agents 5": "not both",
            "--checkpoint-every 5": "needs --checkpoint",
            "--csv nowhere/a": "cannot write nowhere/a",
            "--plot .": "Is a directory",
            "--checkpoint nowhere/a": "cannot write nowhere/a",
            "--checkpoint pipe": "not a regular file",
            "--csv new --plot ./new": "both name",
            "--checkpoint new --csv new.partial": "cannot be both",
            "--resume saved --plot link": "cannot be both",
            "--resume missing": "cannot read missing",
            "--resume .": "Is a directory",
            "--resume epidemic.csv --csv new": "not a checkpoint",
            "--resume saved --checkpoint saved --seed 8": "--seed=8 contradicts saved, which has --seed=7",
            "--resume saved --births 0.0012": "which has --births=0.03",
            "--resume saved --memory 1M": "from --memory, contradicts",
            "--resume saved --checkpoint saved --steps 4": "already at step 5",
        }.items():
            self.refused(flags, reason)

    def test_a_damaged_checkpoint_gets_one_line_and_changes_no_file(self):
        self.finish("--agents 30 --steps 5 --checkpoint saved")
        good = self.files()["saved"]
        for at in range(0, len(good), 23):
            for bad in good[:at], good[:at] + bytes([good[at] ^ 1]) + good[at + 1:]:
                (self.folder / "bad").write_bytes(bad)
                self.refused("--resume bad --checkpoint saved", "bad")


if __name__ == "__main__":
    PROGRAM = Path(sys.argv.pop(1)).resolve()
    unittest.main()
