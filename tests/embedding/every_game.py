"""Builds every game as a portable and as a native library, and compares both with the JIT.

It takes minutes, so it is not one of the tests. Run it with `./dev libraries [GAME...]`.
"""

import ctypes
import json
import platform
import random
import sys
import tempfile
from pathlib import Path

from tests.embedding import built
from tests.support import gamec

FEWEST_SEQUENCES = 3000
DEEPEST = 12
PLAYOUTS = 20
STEPS = 300


def measure(game):
    """Perft to a depth that counts enough, and the tally of some playouts."""
    from game_environment import State

    state, tally = State(game), (ctypes.c_uint64 * 11)()
    depth = next((d for d in range(1, DEEPEST) if game.call("perft", state, d) >= FEWEST_SEQUENCES), DEEPEST)
    game.call("playouts", state, 1, 0, PLAYOUTS, 100_000, tally)
    return depth, game.call("perft", state, depth), list(tally)


def take_actions(game):
    """Raises if a position has no legal action, or one that is refused."""
    from game_environment import VectorEnvironment

    choices, environment = random.Random(1), VectorEnvironment(game, 1)
    steps = environment.reset(seed=1)
    for _ in range(STEPS):
        steps = environment.step(
            [choices.choice([i for i, legal in enumerate(steps.masks.tobytes()) if legal])]
        )


def check(name, folder):
    paths = {cpu: folder / f"{name}-{cpu}.so" for cpu in (platform.machine().replace("_", "-"), "native")}
    portable, native = (built.load(name, path, "--cpu", cpu) for cpu, path in paths.items())
    depth, count, _ = measured = measure(portable)
    take_actions(portable)
    size = max(path.stat().st_size for path in paths.values())
    faults = {
        "the native build disagrees": measure(native) != measured,
        "the JIT disagrees": int(gamec.output("perft", name, depth)) != count,
        "it is over 2 MB": size >= 2_000_000,
    }
    found = [fault for fault, holds in faults.items() if holds]
    facts = [f"perft {depth} is {count}", f"{portable.action_count} actions", f"{size} bytes", *found]
    print(f"{'FAILED' if found else 'ok':7}{name}: {'; '.join(facts)}", flush=True)
    return not found


def main():
    names = sys.argv[1:] or [game["id"] for game in json.loads(gamec.output("list", "--json"))]
    with tempfile.TemporaryDirectory() as folder:
        results = [check(name, Path(folder)) for name in names]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
