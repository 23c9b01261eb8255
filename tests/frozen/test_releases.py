"""What was written for a release, or stored with it, still works. Never change the files in 1/ or 2/."""

import json
import re
import tomllib

from tests.support import gamec


class First(gamec.TestCase):
    frozen = gamec.ROOT / "tests" / "frozen" / "1"

    def names(self):
        return tomllib.loads((self.frozen / "names.toml").read_text(encoding="utf-8"))

    def test_a_saved_game_of_each_library_game_ends_where_it_did(self):
        for line in gamec.sample((self.frozen / "library.jsonl").read_text(encoding="utf-8").splitlines()):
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

    def test_a_position_of_the_library_has_the_same_moves(self):
        for line in gamec.sample((self.frozen / "positions.jsonl").read_text(encoding="utf-8").splitlines()):
            stored = json.loads(line)
            depth = "3" if "perft_3" in stored else "1"
            with self.subTest(stored["position"]):
                count = gamec.output(
                    "perft", stored["game"], depth, "--position", stored["position"], *stored["options"]
                )
                self.assertEqual(int(count), stored[f"perft_{depth}"])

    def test_commands_and_flags(self):
        for command, flags in self.names()["flags"].items():
            offered = re.findall(r"--?[\w-]+", gamec.output(command, "--help"))
            self.assertLessEqual(set(flags.split()), set(offered), command)
        offered = gamec.play("tic-tac-toe", [":help"])[1]["message"]
        self.assertLessEqual(set(self.names()["repl"].split()), set(offered.split()))

    def test_json_fields(self):
        for line, fields in self.names()["fields"].items():
            printed = json.loads(gamec.run(*line.split(), "--json", cwd=self.frozen).stdout)
            for field in fields.split():
                value = printed
                for name in field.split("."):
                    value = value[0] if isinstance(value, list) else value
                    self.assertIn(name, value, (line, field))
                    value = value[name]


class Second(First):
    frozen = gamec.ROOT / "tests" / "frozen" / "2"

    def test_the_rule_files_of_its_manual(self):
        for name, count in gamec.sample(self.names()["perft_2"].items()):
            with self.subTest(name):
                self.assertEqual(int(gamec.output("perft", self.frozen / name, "2", "--interpret")), count)
        self.assertRegex(
            gamec.output("test", *gamec.sample(sorted(self.frozen.glob("*.game"))), "--interpret"),
            " 0 failed",
        )
