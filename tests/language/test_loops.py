"""A `for` over cells is made all at once only where no pass can affect another."""

from tests.support import gamec

RULES = '''game "loops"
players black, white
board squares(5, 1)
piece man "M", king "K"
setup """
  M M m M .
"""
move act {{ say "go"; {} }}
end stuck: lose when blocked
'''


class Loops(gamec.TestCase):
    def test_each_gives_what_its_passes_would(self):
        for loop, row, is_whole in [
            ("for at in mine where at in a1 d1: put king on at", "KMmK.", True),
            ("for at in anywhere { if at in empty { put man on at } else { remove at } }", "....M", True),
            (
                "for at in occupied { if at in enemy { put king on at }  if at in mine and not at in a1 { remove at } }",
                "M....",
                True,
            ),
            ("for at in occupied where at in was(enemy) or at in b1: remove at", "M..M.", True),
            # Once a1 has gone, b1 has no friend beside it.
            ("for at in mine where any(neighbours(at) and mine): remove at", ".MmM.", False),
            ("for at in mine where count(mine) > 1: remove at", "..mM.", False),
        ]:
            with self.subTest(loop):
                path = self.write("loops.game", RULES.format(loop))
                board = gamec.play(path, ["go"])[1]["board"]
                letters = {
                    cell: it["piece"][0].upper() if it["owner"] == "black" else it["piece"][0]
                    for cell, it in board.items()
                }
                self.assertEqual("".join(letters.get(f"{column}1", ".") for column in "abcde"), row)
                self.assertEqual("repeat" not in gamec.output("build", path, "--emit", "model"), is_whole)
