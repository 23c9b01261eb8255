"""Runs the gamec program for the end-to-end tests.

Run one module from the project's root with `python3 -m unittest tests/end_to_end/test_NAME.py`.
"""

import atexit
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAMEC = os.environ.get("GAMEC", str(ROOT / "build" / "gamec"))
SANITIZED = "GAMEC_SANITIZED" in os.environ
MAKES_PAGES = (Path(GAMEC).parent / "lib/gamec/web/runtime.wasm").exists()
ENGINES = ([], ["--interpret"])  # the flags for native code, and for the interpreter
SAMPLER = ROOT / "tests" / "support" / "sampler.game"
SECRETS = ROOT / "tests" / "support" / "secrets.game"
COUNTDOWN = ROOT / "tests" / "support" / "countdown.game"

# The computer's studies are kept out of the user's cache, and those of other builds out of the tests.
CACHE = tempfile.TemporaryDirectory()
atexit.register(CACHE.cleanup)
os.environ["XDG_CACHE_HOME"] = CACHE.name
os.environ["LC_ALL"] = "C.UTF-8"


def run(*arguments, stdin="", cwd=ROOT, **more):
    """Returns the finished process, whatever its exit status."""
    command = [GAMEC, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd, timeout=600, check=False, **more
    )


def output(*arguments, **more):
    """Returns the standard output of a run that must succeed."""
    done = run(*arguments, **more)
    if done.returncode != 0:
        raise AssertionError(f"gamec {arguments} ended with status {done.returncode}:\n{done.stderr}")
    return done.stdout


def play(game, lines, *arguments, **more):
    """Returns the answers of `play --json`: one for the start, then one for each line."""
    text = output("play", game, "--json", *arguments, stdin="".join(f"{line}\n" for line in lines), **more)
    return [json.loads(answer) for answer in text.split("\n")[:-1]]


class Conversation(subprocess.Popen):
    """A running `play --json`, for when a line depends on an answer. Use it in a `with`."""

    def __init__(self, game, *arguments):
        command = [GAMEC, "play", *map(str, (game, *arguments)), "--json"]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT)
        self.start = json.loads(self.stdout.readline())

    def ask(self, line):
        print(line, file=self.stdin, flush=True)
        return json.loads(self.stdout.readline())


def all_games():
    """The ids of the library's games and of the examples."""
    return [game["id"] for game in json.loads(output("list", "--json"))]


def sample(items):
    """All of them; under the sanitizers, which are slow, one in 24."""
    return list(items)[:: 24 if SANITIZED else 1]


class TestCase(unittest.TestCase):
    """Gives each test an empty folder."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def assert_refused(self, done, status, *parts):
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertEqual(done.stdout, "")
        for part in parts:
            self.assertIn(part, done.stderr)
