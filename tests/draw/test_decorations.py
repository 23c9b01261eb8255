"""Decorations: what they draw, how variants inherit them, and that they leave the rules alone."""

from xml.etree import ElementTree

from tests.support import gamec

SVG = "{http://www.w3.org/2000/svg}"
BASE = """game "base"
players black, white
board points(3, 3)
piece stone, flag
state goal: cells = c3
region camp = a3
setup: put black flag on a1
move go { choose at in empty; set goal = at }
limit 9: draw
"""


class Decorations(gamec.TestCase):
    def rules(self, more, variant=""):
        self.write("base.game", BASE + more)
        return self.write("variant.game", f'game "variant" extends "base"\n{variant}')

    def svg(self, more, variant="", *flags):
        return gamec.output("show", self.rules(more, variant), "--svg", *flags)

    def painted(self, *arguments):
        """The attributes of all that is drawn in the test's own colour."""
        picture = ElementTree.fromstring(self.svg(*arguments))
        return [part.attrib for part in picture.iter() if "#123456" in part.attrib.values()]

    def test_each_figure_is_drawn_where_it_is_put(self):
        for figure, attribute, start in [
            ("dot on b2", "cx", "40"),
            ("ring on c1", "cx", "80"),
            ('label "x" on a1 b1', "x", "20"),
            ("line along c1 b2 a1", "d", "M80 0L40 -40L0 0"),
            ("arc along b1 a2 around a1", "d", "M40 0A40 40 0 0 1 37 15.3"),
            ("shade on a1", "d", "M-20 -20L20 -20L20 20L-20 20Z"),
            ("tile on flag", "width", "36"),
            ("dot on goal", "cy", "-80"),
        ]:
            with self.subTest(figure=figure):
                [drawn] = self.painted(f'decoration it: "#123456" {figure}')
                self.assertTrue(drawn[attribute].startswith(start), drawn)

    def test_a_figure_follows_its_state(self):
        [dot] = self.painted(
            'decoration it: "#123456" dot on goal', "", "--position", "turn black; goal = b1"
        )
        self.assertEqual((dot["cx"], dot["cy"]), ("40", "0"))

    def test_no_leaves_out_a_line_a_tint_and_a_state(self):
        plain = self.svg("")
        for figure, part in [
            ("line along a1 b1", "M0 0L40 0"),
            ("shade on camp", "opacity"),
            ("mark on goal", "goal c3"),
        ]:
            self.assertIn(part, plain)
            self.assertNotIn(part, self.svg(f"decoration it: no {figure}"))

    def test_only_a_chequered_board_is_chequered(self):
        dark = [("#c49458" in gamec.output("show", game, "--svg")) for game in ("capablanca", "reversi")]
        self.assertEqual(dark, [True, False])

    def test_a_variant_inherits_replaces_and_drops_them(self):
        more = 'decoration it with board: "#123456" dot on camp'
        for variant, places in [
            ("", ["0"]),
            ('replace decoration it: "#123456" dot on b1 c1', ["40", "80"]),
            ("drop it", []),
            ("drop camp", []),
            ("replace board points(3, 4)", []),
            ('move it: say "pass"\ndefine decoration = a1\nregion it = decoration', ["0"]),
        ]:
            with self.subTest(variant=variant):
                self.assertEqual([dot["cx"] for dot in self.painted(more, variant)], places)

    def test_they_leave_the_compiled_rules_alone(self):
        more = (
            'decoration it: arrow along track(a1 b1 b2), mark "word" on if "new" == "old" { a1 } else { b1 }'
        )
        listings = [gamec.output("build", self.rules(text), "--emit", "model") for text in ("", more)]
        self.assertEqual(*listings)

    def test_the_formatter_tidies_them(self):
        path = self.rules("", "decoration  it with board:red dot on a1 ,\nline along a1 b1\n")
        gamec.output("fmt", path)
        self.assertIn("decoration it with board: red dot on a1,\n  line along a1 b1\n", path.read_text())
