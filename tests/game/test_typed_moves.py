from tests.support import gamec


class TypedMoves(gamec.TestCase):
    def answers(self, typed):
        lines = [line for text in typed for line in (text, ":new")]
        return dict(zip(typed, gamec.play(gamec.SAMPLER, lines)[1::2], strict=True))

    def test_loose_forms_mean_the_listed_move(self):
        forms = {
            "a1-a2": [
                "a1-a2",
                "A1 A2",
                "a1a2",
                "ａ１－ａ２",
                "　a1 - a2\r",
                "a1→a2",
                "a1xa2",
                "a1–a2",
                "\ufeffa1,a2",
            ],
            "a1-a3=queen": ["a1a3q", "a1-a3=Q", "a1 a3 que", "a1-a3＝QUEEN"],
            "a1-a3=quail": ["a1a3l", "a1a3qua"],
            "b1=2": ["b1 2", "b1=2", "b1-2"],
            "b1=-2": ["b1 -2", "b1=-2", "b1＝－２"],
            "roll": ["ROLL", " roll "],
        }
        answers = self.answers([text for texts in forms.values() for text in texts])
        for move, texts in forms.items():
            for text in texts:
                self.assertEqual(answers[text].get("last_move"), move, text)

    def test_anything_else_is_refused_with_its_cause(self):
        causes = {
            "a1a3qu": "could be",
            "a1-a3": "a1-a3=queen",
            "a2-a1": "a1-a2",
            "a1-a2 junk": "not a legal move",
            "a1-a2-": "stops short after `-`",
            "a1=a2": "cells are joined by `-`",
            "a1-,a2": "not a legal move",
            "b12": "`b12` is not a cell",
            "a1-z9": "`z9` is not a cell",
            "b1=7": "not a legal move",
            "a1-c3": "rule `step`",
            "rol": "not a legal move",
            "undo": "`:undo`",
            "": "empty",
            "\x1b[2J": "\ufffd[2J",
            "a1" * 5000: "...",
            "x" * (2**20 + 1): "longer than",
        }
        for text, answer in self.answers(list(causes)).items():
            self.assertIn(causes[text], answer.get("error", ""), text[:20])
            self.assertLess(len(answer["error"]), 400)

    def test_moves_are_listed_in_board_order_with_words_last(self):
        wagers = [f"{{0}}={n}" for n in range(-2, 3)]
        steps = ["{0}-{1}2", "{0}-{1}3=queen", "{0}-{1}3=quail"]
        expected = [form.format("a1", "a") for form in wagers + steps]
        expected += [form.format("b1", "b") for form in [*wagers, "b1-c1", *steps]]
        self.assertEqual(gamec.play(gamec.SAMPLER, [])[0]["moves"], [*expected, "roll"])
