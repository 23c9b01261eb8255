"""Runs the `console` examples of the pages named below. A line of `...` stands for any lines."""

import os
import re
import subprocess
from pathlib import Path

from tests.support import gamec

PAGES = ["commands.md", "playing.md", "saving.md"]


class ConsoleExamples(gamec.TestCase):
    def test_they_print_what_the_pages_say(self):
        path = f"{Path(gamec.GAMEC).parent}{os.pathsep}{os.environ['PATH']}"
        for page in PAGES:
            text = (gamec.ROOT / "docs" / page).read_text(encoding="utf-8")
            examples = "".join(re.findall(r"(?s)```console\n(.*?)```", text))
            self.assertTrue(examples, page)
            for example in re.split(r"(?m)^\$ ", examples)[1:]:
                command, *lines = example.splitlines()
                printed = subprocess.check_output(
                    command, shell=True, cwd=self.folder, env={**os.environ, "PATH": path}, encoding="utf-8"
                )
                pattern = "".join(
                    r"(.*\n)*" if line == "..." else re.escape(line) + r" *\n" for line in lines
                )
                self.assertRegex(printed, rf"\A{pattern}\Z", command)

    def test_the_saved_game_loads(self):
        text = (gamec.ROOT / "docs" / "saving.md").read_text(encoding="utf-8")
        saved = self.write("saved", re.search(r"(?s)```\n(gamec saved game.*?)```", text)[1])
        self.assertEqual(list(gamec.play("go", [], "--load", saved)[0]["board"]), ["c3", "e5"])

    def test_the_game_in_the_readme_plays(self):
        text = (gamec.ROOT / "README.md").read_text(encoding="utf-8")
        game = self.write("bend.game", re.search(r'(?s)```\n(game ".*?)```', text)[1])
        # Each of six stones goes up one to four rows, then along to any of five other columns.
        self.assertEqual(gamec.output("perft", game, 1), f"{6 * 4 * 5}\n")
