from tests.support import gamec

NOTATED = """
game "notated"
players white, black
board squares(11, 2)
piece king "K", pawn "P"
state rights: cells = a1 k2
state skipped: cell = nowhere
state quiet: 0..9 = 0
notation diagram, letters(turn_owner, "wb"), flags(rights, a1 k2, "Kk"), skipped, quiet, ignored
setup { put white king on a1; put black king on k2; put white pawn on c1 }
move step: from mine along adjacent[empty]
end stuck: lose when blocked
"""


class GeneralForm(gamec.TestCase):
    TEXT = (
        "turn white; stage throwing; black pawn on b1; black queen on a3; white pawn on d3; neutral quail on d1; "
        "total = 0; eager as black = false; eager as white = false; trodden = a1; target = a3; "
        "seeds = 0, 12 on a1; origin = nowhere, a1 on a3; last white; moves 2"
    )

    def test_it_holds_all_the_state(self):
        played = gamec.play(gamec.SAMPLER, ["a1-a3=queen", "roll", ":position"])[-1]
        self.assertEqual(played["message"], self.TEXT)
        loaded = gamec.play(gamec.SAMPLER, [":position"], "--position", self.TEXT)[-1]
        self.assertEqual(loaded, {**played, "last_move": None})
        self.assertEqual(loaded["player"], "chance")

    def test_it_is_read_as_people_type_it(self):
        typed = (
            self.TEXT.upper().replace(";", "；").replace("=", "＝").replace(",", "，").replace(" ", "　 ")
            + ";"
        )
        self.assertEqual(
            gamec.play(gamec.SAMPLER, [":position"], "--position", typed)[-1]["message"], self.TEXT
        )

    def test_the_count_of_moves_goes_on_to_the_limit(self):
        states = gamec.play(gamec.SAMPLER, ["roll", "1"], "--position", "turn black; moves 48")
        self.assertEqual([state["winners"] for state in states], [None, None, []])

    def test_a_position_can_be_over_already(self):
        position = "turn white; black queen on a1 a2; last black"
        self.assertEqual(gamec.play(gamec.SAMPLER, [], "--position", position)[0]["winners"], ["black"])
        self.assertEqual(gamec.output("perft", gamec.SAMPLER, 1, "--position", position), "0\n")

    def test_what_does_not_fit_is_refused(self):
        causes = {
            "black pawn on e1": "`e1` is not a cell",
            "black pawn on a1; white queen on a1": "two pieces on a1",
            "red pawn on a1": "`red` is not a player",
            "black rook on a1": "no piece `rook`",
            "black pawn on": "cells are missing",
            "total = 10": "from -9 to 9",
            "total = 1 2": "from -9 to 9",
            "total = 99999999999999999999": "from -9 to 9",
            "total = 1; total = 2": "twice",
            "total as black = 1": "not kept for each player",
            "eager = yes": "`true` or `false`",
            "target = a1 a2": "one cell",
            "seeds = 21 on a1": "from 0 to 20",
            "seeds = 1 on a1, 2 on a1": "twice",
            "stage dealing": "no stage `dealing`",
            "moves -1": "not a count",
            "turn white": "twice",
            "junk": "expected",
        }
        start, *answers, end = gamec.play(
            gamec.SAMPLER, [*(f":position turn black; {c}" for c in causes), ":board"]
        )
        for (clause, cause), answer in zip(causes.items(), answers, strict=True):
            self.assertIn(cause, answer.get("error", ""), clause)
        self.assertEqual(end, start)

    def test_the_turn_must_be_given(self):
        done = gamec.run("perft", gamec.SAMPLER, 1, "--position", "black pawn on a1")
        self.assert_refused(done, 2, "whose turn")


class OwnNotation(gamec.TestCase):
    def answers(self, positions):
        lines = [line for text in positions for line in (f":position {text}", ":position")]
        return gamec.play(self.write("notated.game", NOTATED), lines)[1:]

    def test_it_is_read_and_written(self):
        loaded, printed = self.answers(["10k/K3p6 b k c2 7 1"])
        pieces = {cell: (piece["owner"], piece["piece"]) for cell, piece in loaded["board"].items()}
        self.assertEqual(pieces, {"k2": ("black", "king"), "a1": ("white", "king"), "e1": ("black", "pawn")})
        self.assertEqual(
            (loaded["player"], loaded["state"]), ("black", {"rights": ["k2"], "skipped": "c2", "quiet": 7})
        )
        self.assertEqual(printed["message"].split("\n")[1], "10k/K3p6 b k c2 7 1")

    def test_the_last_numbers_may_be_left_out(self):
        self.assertEqual(self.answers(["10k/K10 w - -"])[1]["message"].split("\n")[1], "10k/K10 w - - 0 1")

    def test_what_does_not_fit_is_refused(self):
        causes = {
            "11 w - -": "2 rows",
            "11/K9 w - -": "row 1 has 11 cells",
            "11k/11 w - -": "row 2 has 11 cells",
            "99999999999999999999/11 w - -": "row 2",
            "Z10/11 w - -": "no piece has the letter",
            "KK9/11 w - -": "more than one king",
            "11/11 x - -": "the turn must be",
            "11/11 w KK -": "some of the letters",
            "11/11 w - l1": "`l1` is not a cell",
            "11/11 w - - 10": "from 0 to 9",
            "11/11 w - - 0 junk": "a number or `-`",
            "11/11 w - - 0 1 junk": "follows the end",
            "11/11 w": "ends too soon",
        }
        for (text, cause), answer in zip(causes.items(), self.answers(causes)[::2], strict=True):
            self.assertIn(cause, answer.get("error", ""), text)
