"""What was written for the first release, or stored with it, still works. Never change the files in 1/."""

import json
import re
import tomllib

from tests.embedding.built import needs_plain_build, succeed
from tests.support import gamec

FROZEN = gamec.ROOT / "tests" / "frozen" / "1"
NAMES = tomllib.loads((FROZEN / "names.toml").read_text(encoding="utf-8"))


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

    def test_commands_and_flags(self):
        for command, flags in NAMES["flags"].items():
            offered = re.findall(r"--?[\w-]+", gamec.output(command, "--help"))
            self.assertLessEqual(set(flags.split()), set(offered), command)
        offered = gamec.play("tic-tac-toe", [":help"])[1]["message"]
        self.assertLessEqual(set(NAMES["repl"].split()), set(offered.split()))

    def test_json_fields(self):
        for line, fields in NAMES["fields"].items():
            printed = json.loads(gamec.run(*line.split(), "--json", cwd=FROZEN).stdout)
            for field in fields.split():
                value = printed
                for name in field.split("."):
                    value = value[0] if isinstance(value, list) else value
                    self.assertIn(name, value, (line, field))
                    value = value[name]
