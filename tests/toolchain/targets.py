"""The processors that results are compared on, and how to build and run a program for each."""

import platform
from dataclasses import dataclass
from pathlib import Path

from harness import Skip, cxx, need, read, run


@dataclass
class Target:
    flags: tuple = ()
    cpu_feature: str = ""
    architecture: str = "x86_64"

    def build(self, compiler, source, *flags):
        if self.architecture != platform.machine():
            if self.architecture == "x86_64":
                raise Skip("this is not an x86-64 machine")
            compiler, flags = f"{self.architecture}-linux-gnu-g++", (*flags, "-static")
        cxx(compiler, *self.flags, *flags, source, "-o", "program")

    def need_cpu(self):
        cpuinfo = Path("/proc/cpuinfo")
        if self.cpu_feature and not (cpuinfo.exists() and self.cpu_feature in read(cpuinfo).split()):
            raise Skip(f"this CPU lacks {self.cpu_feature}")

    def output(self, *arguments):
        self.need_cpu()
        if self.architecture == platform.machine():
            return run("./program", *arguments).stdout
        return run(need("qemu-" + self.architecture.replace("powerpc", "ppc")), "./program", *arguments).stdout


TARGETS = {
    "sse2": Target(),
    "avx2": Target(("-mavx2", "-mbmi2", "-mpopcnt"), cpu_feature="avx2"),
    "neon": Target(architecture="aarch64"),
    "big-endian-32": Target(architecture="powerpc"),
}
