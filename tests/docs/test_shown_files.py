"""The files that the pages show do what is said of them. test_examples.py runs their commands."""

import re

from tests.support import gamec


class ShownFiles(gamec.TestCase):
    def test_the_saved_game_loads(self):
        text = (gamec.ROOT / "docs" / "saving.md").read_text(encoding="utf-8")
        saved = self.write("saved", re.search(r"(?s)```\n(gamec saved game.*?)```", text)[1])
        self.assertEqual(list(gamec.play("go", [], "--load", saved)[0]["board"]), ["c3", "e5"])

    def test_the_game_in_the_readme_plays(self):
        text = (gamec.ROOT / "README.md").read_text(encoding="utf-8")
        game = self.write("bend.game", re.search(r'(?s)```game\n(game ".*?)```', text)[1])
        # Each of six stones goes up one to four rows, then along to any of five other columns.
        self.assertEqual(gamec.output("perft", game, 1), f"{6 * 4 * 5}\n")
