"""Runs gamec, the specialised C++ baselines and the chess engines, and says what each run cost."""

import functools
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = Path(__file__).resolve().parent / "baselines"
BUILT = ROOT / "build" / "baselines"
COMPILE = ("g++", "-std=c++20", "-O3", "-march=native", "-fno-tree-vectorize")


class Unmeasurable(Exception):
    """A program is missing, failed, or played a different game from the one that it is compared with."""


@dataclass(frozen=True)
class Run:
    output: str
    cpu_seconds: float
    wall_seconds: float
    megabytes: float


@dataclass(frozen=True)
class Rate:
    games: float  # a CPU second
    mean_moves: float

    @property
    def moves(self) -> float:
        return self.games * self.mean_moves


def run(command: Sequence[object], typed: str = "") -> Run:
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as keys, tempfile.TemporaryFile("w+") as errors:
        keys.write(typed)
        keys.seek(0)
        began = time.monotonic()
        try:
            process = subprocess.Popen(words, stdin=keys, stdout=subprocess.PIPE, stderr=errors, text=True)
        except OSError as error:
            raise Unmeasurable(f"{words[0]}: {error.strerror}") from error
        with process:
            output = process.stdout.read() if process.stdout else ""
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            errors.seek(0)
            raise Unmeasurable(
                f"{shlex.join(words)} ended with {process.returncode}: {errors.read().strip()}"
            )
    return Run(output, usage.ru_utime + usage.ru_stime, time.monotonic() - began, usage.ru_maxrss / 1024)


def compile_baseline(name: str) -> Run:
    BUILT.mkdir(parents=True, exist_ok=True)
    return run([*COMPILE, SOURCES / f"{name}.cpp", "-o", BUILT / name])


@functools.cache
def baseline(name: str) -> Path:
    """Built afresh in each run of the script, since the code is for this very CPU."""
    compile_baseline(name)
    return BUILT / name


def baseline_rate(name: str, arguments: Sequence[str], seconds: float) -> Rate:
    tally = json.loads(run([baseline(name), seconds, *arguments]).output)
    return Rate(tally["playouts_per_second"], tally["mean_moves"])


def engine_perft(name: str, preparation: str, depth: int) -> tuple[int, Run]:
    """The count of a UCI engine, and the cost of its whole process."""
    program = shutil.which(name) or shutil.which(name, path="/usr/games")
    if program is None:
        raise Unmeasurable(f"{name} is not installed")
    done = run([program], f"{preparation}\ngo perft {depth}\nquit\n")
    return int(done.output.rpartition("Nodes searched:")[2].split()[0]), done


@dataclass(frozen=True)
class Gamec:
    path: Path

    def run(self, *arguments: object) -> Run:
        return run([self.path, *arguments])

    def library(self) -> list[str]:
        return [game["id"] for game in json.loads(self.run("list", "--json").output)]

    def perft(self, arguments: Sequence[str], depth: int) -> tuple[int, Run]:
        done = self.run("perft", *arguments, depth)
        return int(done.output.split()[-1]), done

    def rate(self, arguments: Sequence[str], seconds: float, max_moves: int = 100_000) -> Rate:
        done = self.run("bench", *arguments, "--json", "--seconds", seconds, "--max-moves", max_moves)
        tally = json.loads(done.output)
        return Rate(tally["playouts"] / tally["cpu_seconds"], tally["mean_moves"])

    def wall_rate(self, arguments: Sequence[str], seconds: float) -> float:
        done = self.run("bench", *arguments, "--json", "--seconds", seconds)
        return float(json.loads(done.output)["playouts_per_second"])


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    facts = {name.strip(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    vectors = "AVX-512" if "avx512_vpopcntdq" in facts["flags"].split() else "AVX2"
    return (
        f"{facts['model name']} (family {facts['cpu family']}, model {facts['model']}), {vectors}, "
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
    )
