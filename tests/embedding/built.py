"""What the tests of built games share."""

import subprocess
import sys
import unittest

from tests.support import gamec

EXAMPLES = gamec.ROOT / "examples" / "embedding"
sys.path.insert(0, str(gamec.ROOT / "tests" / "embedding" / "client"))

# The runtime of such a build needs the sanitizers' own. api_test.cpp covers it instead.
needs_plain_build = unittest.skipIf(gamec.SANITIZED, "built games are not sanitized")


def succeed(*command, **more):
    """Returns the standard output of any program."""
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=False, **more)
    if done.returncode != 0:
        raise AssertionError(f"{command} ended with status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def load(game, path, *flags):
    """Builds a shared library, and loads it through ctypes."""
    from game_environment import Game

    gamec.output("build", game, "--emit", "shared", "-o", path, "--prefix", "game", *flags)
    return Game(path, "game")
