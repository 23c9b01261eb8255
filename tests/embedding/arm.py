"""Builds games for AArch64, runs them under qemu, and compares their counts with this machine's.

With every game it takes minutes, so test_arm.py has only a few. Run it with `./dev arm [GAME...]`.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.embedding import built
from tests.support import gamec

COMPILER = "aarch64-linux-gnu-gcc"
QEMU = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
IS_AVAILABLE = (Path(gamec.GAMEC).parent / "lib/gamec/aarch64").is_dir() and bool(shutil.which(QEMU[0]))
PLAYOUTS = 20


def link_census(folder, game, *flags, emit="obj", compiler=COMPILER):
    """Returns census.c as a program, with the game that `gamec build` makes of these arguments."""
    folder = Path(tempfile.mkdtemp(dir=folder))
    library, program = folder / ("game.o" if emit == "obj" else "game.so"), folder / "census"
    gamec.output("build", *game.split(), "--emit", emit, "-o", library, "--prefix", "game", *flags)
    source = Path(__file__).with_name("census.c")
    built.succeed(compiler, "-O1", "-I", folder, source, library, f"-Wl,-rpath,{folder}", "-o", program)
    return program


def census(program, depth=0, moves=(), cpu="cortex-a53"):
    """By default on the plainest CPU that qemu has. With none, on this machine."""
    emulator = [*QEMU, "-cpu", cpu] if cpu else []
    return json.loads(built.succeed(*emulator, program, depth, PLAYOUTS, *moves))


def disagreements(game, counted):
    bench = json.loads(gamec.output("bench", *game.split(), "--playouts", PLAYOUTS, "--seed", 1, "--json"))
    here = {
        "perft": int(gamec.output("perft", *game.split(), counted["depth"])),
        "moves": round(bench["mean_moves"] * PLAYOUTS),
        "draws": bench["draws"],
        "wins": list(bench["wins"].values()),
    }
    return [f"{name} is {counted[name]}, not {here[name]}" for name in here if counted[name] != here[name]]


def main():
    if not IS_AVAILABLE:
        return "this needs Debian's cross compiler and qemu-user, on x86-64"
    failed = 0
    games = sys.argv[1:] or gamec.all_games()
    for game in games:
        with tempfile.TemporaryDirectory() as folder:
            counted = census(link_census(folder, game, "--cpu", "aarch64"))
        found = disagreements(game, counted)
        failed += bool(found)
        facts = found or [
            f"perft {counted['depth']} is {counted['perft']}",
            f"{counted['moves']} random moves",
        ]
        print(f"{'FAILED' if found else 'ok':7}{game}: {'; '.join(facts)}", flush=True)
    print(f"{len(games) - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
