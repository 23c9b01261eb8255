"""Why a move is illegal, what it captured, and why the game ended, in the names of the rules."""

from tests.support import gamec

RULES = """game "walks"
players black, white
board squares(4, 4)
piece stone "S", tower "T"
state steps: 1..9 = 2
stage bonus
setup { put black stone on a1 d1; put white stone on a4 b2 }
move walk {
  choose start in mine
  choose finish in trail(start, orthogonal[not mine], steps)
  shift start to finish
}
move build {
  say "build"
  choose site in empty and row(1)
  put tower on site
}
move swap { choose site in mine; choose kind in kinds; put kind on site }
move extra in bonus: say "extra"
otherwise move pass: say "pass"
// Nobody may stand in the east.
rule border after walk: require none(finish and column(4))
rule convert after build: put stone on enemy and (site -> north[anywhere])
rule skip after extra: next bonus
end home: win when any(mine and far_row)
end few: lose when count(mine) < 2
"""


class Why(gamec.TestCase):
    def answer(self, *lines, game=None):
        last = gamec.play(game or self.write("walks.game", RULES), lines, "--interpret")[-1]
        return last.get("error") or last["message"]

    def test_an_illegal_move_names_its_rule_its_place_and_the_cells(self):
        for move, reason in {
            "a1-a2": "a2 cannot be reached from a1 by `choose finish in trail(start, orthogonal[not mine], steps)`, "
            "which leads to c1 b2 a3 when steps is 2 (rule `walk`, walks.game:10)",
            "a4-a2": "a4 (white stone) does not fit `choose start in mine`, which allows a1 d1 (rule `walk`, walks.game:9)",
            "d1-d3": "d1-d3 breaks the rule, because of d3 (rule `border`, walks.game:22) — "
            "Nobody may stand in the east.",
            "c2=build": "c2 (empty) does not fit `choose site in empty and row(1)`, which allows b1 c1",
            "extra": "extra is not on offer in the stage `main` (rule `extra`, walks.game:19)",
            "pass": "pass is allowed only when no other move is, and `walk` is possible (rule `pass`, walks.game:20)",
            "surrender": "no move of this game says `surrender`",
        }.items():
            with self.subTest(move):
                self.assertIn(reason, self.answer(move))

    def test_a_cell_that_starts_no_move_blames_no_single_rule(self):
        self.assertIn("no move of white starts at e7 (black pawn)", self.answer("e7-e5", game="chess"))

    def test_a_capture_names_its_rule(self):
        self.assertIn("rule `walk` (walks.game:11) takes b2", self.answer(":why a1-b2"))
        self.assertIn(
            "rule `convert` (walks.game:23) changes the owner of b2", self.answer("b1=build", ":why")
        )
        self.assertNotIn("takes", self.answer(":why a1-a3"))

    def test_an_end_names_its_condition_and_for_whom_it_holds(self):
        self.assertIn("`count(mine) < 2` holds for white", self.answer("a1-b2", ":why"))
        self.assertIn(
            "`any(mine and far_row)` holds for black, at b4", self.answer("a1-a3", "a4-c4", "a3-b4", ":why")
        )
