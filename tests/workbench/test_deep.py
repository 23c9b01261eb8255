"""The moves that `check --deep` shows really lead to what it reports."""

import json
import re

from tests.support import gamec

WALKERS = """game "walkers"
players black, white
board squares(3, 3)
piece stone
setup { put black on a1; put white on c3 }
move walk: from mine along step(orthogonal)
end stuck: lose when blocked
"""
VISITS = "state visits: 0..1 = 0\nrule tally after walk { if finish in b2 { add 1 to visits } }\n"


class Deep(gamec.TestCase):
    def report(self, path, code, *arguments):
        found = json.loads(gamec.run("check", "--deep", "--json", "--games", 10, path, *arguments).stdout)
        return next(diagnostic for diagnostic in found if diagnostic["code"] == code)

    def test_the_last_move_shown_is_the_fault(self):
        path = self.write("walkers.game", WALKERS + VISITS)
        moves = self.report(path, "fault-in-play")["hint"].partition("after ")[2].split()
        *before, last = gamec.play(path, moves, "--interpret")
        self.assertEqual([answer for answer in before if "error" in answer], [])
        self.assertIn("`visits` holds 0..1", last["error"])

    def test_the_loop_shown_comes_back(self):
        path = self.write("walkers.game", WALKERS)
        hint = self.report(path, "endless-game")["hint"]
        approach, loop = (re.findall(r"\w\d-\w\d", part) for part in hint.split("the moves"))
        answers = gamec.play(path, approach + loop, "--interpret")
        self.assertTrue(loop)
        for field in "board", "player":
            self.assertEqual(answers[len(approach)][field], answers[-1][field])

    def test_the_engines_give_one_report(self):
        path = self.write("walkers.game", WALKERS + VISITS)
        native = self.report(path, "fault-in-play", "--seed", 7)
        self.assertEqual(self.report(path, "fault-in-play", "--seed", 7, "--interpret"), native)

    def test_a_sound_game_has_nothing_to_report(self):
        self.assertEqual(json.loads(gamec.output("check", "--deep", "--json", "reversi", "--games", 20)), [])
