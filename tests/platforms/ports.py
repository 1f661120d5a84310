"""Builds the carom command for other systems, and runs it there."""

import functools
import json
import os
import subprocess
from dataclasses import dataclass

from ..cli.support import ROOT
from ..cli.test_package import output_of

BUILDS = ROOT / "build/platforms"
PATIENCE = 600  # Seconds. An emulated processor is some tens of times slower.
# Wine gets a folder of its own, keeps quiet, and offers no downloads.
WINE = {"WINEPREFIX": str(BUILDS / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}


@dataclass(frozen=True)
class Port:
    toolchain: str
    emulator: tuple[str, ...] = ()
    program: str = "carom"

    @functools.cached_property
    def executable(self):
        folder = BUILDS / self.toolchain
        toolchain = ROOT / f"cmake/toolchains/{self.toolchain}.cmake"
        options = ["-C", ROOT / "build/sources/sources.cmake", "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON"]
        output_of("cmake", "-S", ROOT, "-B", folder, "--toolchain", toolchain, *options)
        output_of("cmake", "--build", folder, "--target", "carom_cli")
        return folder / self.program

    def start(self, *words, **environment):
        command = [str(word) for word in (*self.emulator, self.executable, *words)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = {**os.environ, **WINE, "LC_ALL": "C.UTF-8", **environment}
        return subprocess.Popen(command, **pipes, encoding="utf-8", env=environment)

    def run(self, *words, status=0, input=None, **environment):
        """Returns what the command printed: on standard output if it should succeed, or else on standard error."""
        with self.start(*words, **environment) as process:
            try:
                output, errors = process.communicate(input, timeout=PATIENCE)
            finally:
                process.kill()
        assert process.returncode == status, errors
        return errors if status else output

    def summary(self, *words, **options):
        return json.loads(self.run("run", *words, "--json", **options))


LIBCPP = Port("libc++")
AARCH64 = Port("aarch64", ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"))
WINDOWS = Port("mingw", ("wine",), "carom.exe")
