"""Piles, secrets, stacks and edges, in text and in SVG."""

from xml.etree import ElementTree

from tests.game import things
from tests.support import gamec

SVG = "{http://www.w3.org/2000/svg}"


def words_in(picture):
    return " ".join(text.text for text in picture.iter(f"{SVG}text"))


class Things(gamec.TestCase):
    def screen(self, rules, lines):
        """The lines that are drawn last, without their indents."""
        typed = "".join(f"{line}\n" for line in lines)
        text = gamec.output("play", self.write("r.game", rules), "--interpret", stdin=typed)
        return [line.strip() for line in text.rpartition(f"> {lines[-1]}\n")[2].split("\n")]

    def picture(self, rules, position):
        return ElementTree.fromstring(
            gamec.output("show", self.write("r.game", rules), "--svg", "--position", position)
        )

    def test_piles_and_secrets_without_a_board(self):
        position = "turn first; stage main; deck = 1, 1, 2; hand as first = 2, 2; hand as second = 7; bid = 3"
        self.assertEqual(
            self.screen(things.CARDS, [f":position {position}"])[1:13],
            [
                *["> first", "bid 3", "purse: 2 coin, gem", "hand: 2 of 2"],
                *["second", "bid ?", "purse: 2 coin, gem", "hand: 1 unseen"],
                *["", "deck: 3 unseen", "as first sees it", ""],
            ],
        )
        picture = self.picture(things.CARDS, position)
        self.assertIn("second bid 3 purse coin 2 gem hand 7", words_in(picture))
        self.assertEqual(list(picture.iter(f"{SVG}path")), [])

    def test_a_stack_has_its_height_and_a_line(self):
        screen = self.screen(things.TOWERS, ["a1-d1"])
        self.assertRegex(screen[1], r"^1 +\(\.\) *O +X +\(X3\)")
        self.assertIn("d1: black disc, 2 white disc", screen)
        self.assertNotIn("stacked", "".join(screen))
        picture = self.picture(things.TOWERS, "turn white; black disc on a1; under a1 = 2 white disc")
        self.assertIn(" 3 a1 2", words_in(picture))
        self.assertIn("a1: black disc, 2 white disc", [title.text for title in picture.iter(f"{SVG}title")])

    def test_state_per_piece_is_only_on_pieces(self):
        screen = self.screen(things.AGES, [":board"])
        self.assertRegex(screen[1], r"^1 +X1 +\. +O1")
        self.assertIn("mood a1:calm c1:?", "".join(screen))

    def test_pieces_on_edges_are_walls(self):
        position = "turn black; black stone on b3 c3 d3 a2 e1; white stone on d2"
        screen = self.screen(things.WALLS, [f":position {position}"])
        self.assertEqual([line[:11] for line in screen[1:4]], ["3 +-------+", "2 | .   O  ", "1 +   +   X"])
        walls = [
            (float(wall.get("width")), float(wall.get("height")))
            for wall in self.picture(things.WALLS, position).iter(f"{SVG}rect")
            if wall.get("fill") == "#1d1d1f"
        ]
        self.assertEqual(sorted(walls), [(14, 14), (14, 40), (40, 14), (40, 14)])
