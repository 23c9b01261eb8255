"""Runs the examples in the README files and in docs/.

Each page gets an empty folder with a copy of examples/, and its fenced blocks are taken in order:

game            A rule file, saved as ID.game. It must have no warning and pass its tests. A block
                without a `game` line is added to the end of the page's latest sound rule file.
game NAME.game  The same, saved under that name. This is how a page shows a module.
game broken     Saved in the same way but not checked, so that a command can show what is wrong with it.
game from PATH  Lines quoted from that file of the project.
console         Each `$ ` line is run by bash, and must print the lines below it; `...` stands for any
                text. It must succeed, unless those lines show an error or a failed test.

A page NAME.zh.md is followed in Chinese. Other blocks are not run. `sh` is for commands that install things or take long.
"""

import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

from tests.support import gamec

PAGES = sorted([*gamec.ROOT.glob("README*.md"), *gamec.ROOT.glob("docs/*.md")])
if not gamec.MAKES_PAGES:
    PAGES = [path for path in PAGES if not path.name.startswith("page.")]
BLOCK = re.compile(r"^( *)```(?P<info>.*)\n(?P<text>(?:.*\n)*?)\1```$", re.MULTILINE)
HEADER = re.compile(r'^game "([^"]+)"', re.MULTILINE)


def trimmed(text):
    return "".join(line.rstrip() + "\n" for line in text.strip("\n").splitlines())


def matches(shown, printed):
    parts = re.split(r"(?m)^ *\.\.\.\n|\.\.\.", trimmed(shown))
    return re.fullmatch(".*".join(map(re.escape, parts)), trimmed(printed), re.DOTALL) is not None


class Page:
    """The folder of a reader who follows one page."""

    def __init__(self, folder):
        self.folder = folder
        self.latest = None
        self.locale = "zh_CN.UTF-8" if folder.name.endswith(".zh.md") else "C.UTF-8"
        shutil.copytree(gamec.ROOT / "examples", folder / "examples")

    def follow(self, info, text):
        language, *words = info.split() or [""]
        if language == "console":
            self.run_commands(text)
        elif language == "game" and words[:1] == ["from"]:
            source = (gamec.ROOT / words[1]).read_text(encoding="utf-8")
            assert matches(f"...\n{text}...\n", source), f"{words[1]} does not have these lines"
        elif language == "game" or HEADER.match(text):
            self.save_rules(words, text)
        else:
            assert not re.search(r"(?m)^\$ gamec", text), "mark this block `console`, so that it is run"

    def save_rules(self, words, text):
        names = [word for word in words if word != "broken"] or [f"{id}.game" for id in HEADER.findall(text)]
        path = self.folder / names[0] if names else self.latest
        if not names:
            assert path, "there is no rule file above for these lines to continue"
            text = path.read_text(encoding="utf-8") + "\n" + text
        path.write_text(text, encoding="utf-8")
        if "broken" in words:
            return
        self.latest = path
        checked = gamec.run("check", self.latest)
        assert (checked.returncode, checked.stderr) == (0, ""), checked.stderr
        if re.search(r'(?m)^test "', text):
            tested = gamec.run("test", self.latest)
            assert tested.returncode == 0, tested.stdout + tested.stderr

    def run_commands(self, text):
        before, *examples = re.split(r"(?m)^\$ ", text)
        assert not before, "a console block begins with `$ `"
        path = f"{Path(gamec.GAMEC).resolve().parent}{os.pathsep}{os.environ['PATH']}"
        # Bash warns of an LC_ALL that is not installed, but not of such a LANG.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("LC_")}
        for example in examples:
            command, shown = re.split(r"(?<!\\)\n", example, maxsplit=1)
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command],
                cwd=self.folder,
                env={**environment, "PATH": path, "LANG": self.locale},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=600,
                check=False,
            )
            report = f"`{command}` ended with status {done.returncode} and printed:\n{done.stdout}"
            assert matches(shown, done.stdout), report
            assert done.returncode == 0 or re.search(r"error|FAILED|[1-9]\d* failed", shown), report


class Examples(gamec.TestCase):
    def test_every_example_does_what_its_page_says(self):
        self.assertTrue(PAGES)
        for path in gamec.sample(PAGES):
            page = Page(self.folder / path.name)
            text = path.read_text(encoding="utf-8")
            for block in BLOCK.finditer(text):
                with self.subTest(page=path.name, line=text.count("\n", 0, block.start()) + 1):
                    page.follow(block["info"], textwrap.dedent(block["text"]))

    def test_a_wrong_example_is_noticed(self):
        page = Page(self.folder / "page")
        for info, text in [
            ("console", "$ gamec perft tic-tac-toe 1\n8\n"),
            ("console", "$ gamec perft no-such-game 1\n...\n"),
            ("game", 'game "no-board"\n'),
            ("game", 'game "mine" extends "tic-tac-toe"\ntest "wrong" { expect perft(1) == 8 }\n'),
            ("game from examples/tic-tac-toe.game", "board squares(4, 4)\n"),
            ("text", "$ gamec list\n"),
        ]:
            with self.subTest(text), self.assertRaises(AssertionError):
                page.follow(info, text)
