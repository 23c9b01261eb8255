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

    def test_a_saved_game_of_each_library_game_ends_where_it_did(self):
        for line in gamec.sample((FROZEN / "library.jsonl").read_text(encoding="utf-8").splitlines()):
            stored = json.loads(line)
            with self.subTest(stored["game"]):
                saved = self.write("game.saved", stored["saved"])
                now = json.loads(gamec.output("play", "--load", saved, "--json"))
                board = " ".join(
                    f"{at}:{it['owner']}:{it['piece']}" for at, it in sorted(now["board"].items())
                )
                self.assertEqual(board, stored["board"])
                self.assertEqual((len(now["moves"]), now["winners"]), (stored["moves"], stored["winners"]))
                # An option that is newer than the release must say what the release's games meant.
                rules = gamec.output("play", stored["game"], stdin=":rules all\n")
                for name in re.findall(r"(?m)^(?:replace )?option (\w+):(?!.* formerly )", rules):
                    self.assertIn(f"option: {name} = ", stored["saved"])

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

    def test_a_position_in_each_stage_of_games_that_have_been_reworded(self):
        for line in (FROZEN / "positions.jsonl").read_text(encoding="utf-8").splitlines():
            stored = json.loads(line)
            with self.subTest(stored["position"]):
                count = gamec.output(
                    "perft", stored["game"], "3", "--position", stored["position"], *stored["options"]
                )
                self.assertEqual(int(count), stored["perft_3"])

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
