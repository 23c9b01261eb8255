"""What is particular to the files of the first release."""

import json

from tests.embedding.built import needs_plain_build, succeed
from tests.support import gamec

FROZEN = gamec.ROOT / "tests" / "frozen" / "1"


class Stored(gamec.TestCase):
    def check_the_ferry_after_seven_moves(self, answer):
        pieces = {cell: (piece["owner"], piece["piece"]) for cell, piece in answer["board"].items()}
        self.assertEqual(
            pieces,
            {
                "c1": ("black", "boat"),
                "a4": ("black", "boat"),
                "c5": ("white", "boat"),
                "e5": ("white", "barge"),
                "e3": (None, "rock"),
            },
        )
        self.assertEqual(
            answer["state"],
            {
                "cargo": {"black": 2, "white": 0},
                "wind": 2,
                "depth": {"a3": 3},
                "wake": ["a1", "a2", "a5"],
                "anchor": "c5",
                "calm": False,
            },
        )
        self.assertCountEqual(
            answer["moves"],
            ["c5-a5", "c5-b5", "c5-d5", "c5-c4", "c5-c3", "e5-d5", "e5-f5", "e5-e4", "whistle"],
        )

    def test_a_game_saved_before_an_option_existed_keeps_its_rules_when_saved_again(self):
        old = self.write("old.saved", "gamec saved game 1\ngame: gongfang\nmoves:\na1-a3\n")
        again = self.folder / "again.saved"
        answers = gamec.play("gongfang", [f":load {old}", ":reload", f":save {again}"])
        self.assertEqual(sorted(answers[0]["board"]), ["e1", "e9"])
        self.assertEqual(sorted(answers[-1]["board"]), ["a3", "i9"])
        self.assertIn("option: layout = grid", again.read_text(encoding="utf-8"))

    def test_a_saved_game_opens_from_a_position_that_is_now_refused(self):
        position = "turn white; white king on a1; white rook on e1; black king on e8"
        saved = self.write(
            "old.saved", f"gamec saved game 1\ngame: chess\nposition: {position}\nmoves:\ne1-e7\n"
        )
        self.assertIn("e7", json.loads(gamec.output("play", "--load", saved, "--json"))["board"])

    def test_rule_files(self):
        self.assertIn("6 passed, 0 failed", gamec.output("test", *FROZEN.glob("*.game")))

    def test_saved_games(self):
        ferry, chess = (
            json.loads(gamec.output("play", "--load", FROZEN / name, "--json"))
            for name in ("ferry.saved", "chess.saved")
        )
        self.check_the_ferry_after_seven_moves(ferry)
        self.assertEqual(chess["winners"], ["white"])

    def test_a_position(self):
        position = (FROZEN / "ferry.position").read_text(encoding="utf-8")
        answers = gamec.play(FROZEN / "ferry.game", [], "-D", "width=6", "--position", position)
        self.check_the_ferry_after_seven_moves(answers[0])


class Programs(gamec.TestCase):
    @needs_plain_build
    def test_a_c_client(self):
        gamec.output("build", "tic-tac-toe", "--emit", "obj", "-o", self.folder / "ttt.o", "--prefix", "ttt")
        flags = ("-std=c99", "-Wall", "-Werror", "-I.")
        succeed("cc", *flags, FROZEN / "client.c", "ttt.o", "-o", "client", cwd=self.folder)
        succeed(self.folder / "client")
