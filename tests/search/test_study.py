"""`gamec study`, the cache of studies, and the ladder of strengths."""

import json
import os
import unittest
from typing import Any

from tests.support import gamec

SLOW = unittest.skipIf(gamec.SANITIZED, "it is long, and the other tests run the same code")


class Study(gamec.TestCase):
    def study(self, game: object, positions: int, seed: int = 1) -> Any:
        flags = ("--positions", positions, "--seed", seed, "--json")
        return json.loads(
            gamec.output("study", game, *flags, env={**os.environ, "XDG_CACHE_HOME": str(self.folder)})
        )

    def kept(self) -> list[bytes]:
        return [path.read_bytes() for path in sorted(self.folder.glob("gamec/studies/*"))]

    def test_chessmen_come_in_their_known_order(self) -> None:
        value = {name: piece["value"] for name, piece in self.study("chess", 200_000)["pieces"].items()}
        self.assertIsNone(value["king"])
        self.assertGreater(value["queen"], value["rook"])
        self.assertGreater(min(value["rook"], value["bishop"], value["knight"]), 1.5 * value["pawn"])

    def test_a_seed_and_a_budget_repeat_it(self) -> None:
        texts = []
        for seed in 1, 1, 2:
            for path in self.folder.glob("gamec/studies/*"):
                path.unlink()
            self.study("connect-four", 50_000, seed)
            texts.append(self.kept())
        self.assertTrue(texts[0] == texts[1] != texts[2])

    def test_a_longer_study_is_not_replaced_unless_it_is_damaged_or_of_other_rules(self) -> None:
        rules = self.write("mine.game", 'game "mine" extends "connect-four"\n')
        self.assertTrue(self.study(rules, 40_000)["kept"])
        self.assertFalse(self.study(rules, 10_000)["kept"])
        (path,) = self.folder.glob("gamec/studies/*")
        path.write_bytes(path.read_bytes()[:-9] + b"\xff\0")
        self.assertTrue(self.study(rules, 10_000)["kept"])
        rules.write_text(rules.read_text() + "replace end four_in_a_row: lose when in_a_row(4)\n")
        self.assertTrue(self.study(rules, 5_000)["kept"])
        self.assertEqual(len(self.kept()), 2)

    def test_a_cache_that_cannot_be_written_does_no_harm(self) -> None:
        self.write("gamec", "not a folder")
        self.assertFalse(self.study("connect-four", 10_000)["kept"])
        answer = gamec.play("tic-tac-toe", [":go"], env={**os.environ, "XDG_CACHE_HOME": str(self.folder)})[
            -1
        ]
        self.assertEqual(len(answer["board"]), 1)

    def test_a_wrong_budget_is_a_wrong_command_line(self) -> None:
        for flags in ("--positions", 0), ("--seconds", -1):
            self.assertEqual(gamec.run("study", "chess", *flags).returncode, 2)


class Strengths(unittest.TestCase):
    def score(self, *arguments: object) -> float:
        return float(json.loads(gamec.output("match", *arguments, "--seed", 1, "--json"))["score"]["rate"])

    @SLOW
    def test_each_beats_the_one_below(self) -> None:
        self.assertGreater(self.score("connect-four", "easy", "random", "--games", 100), 0.7)
        self.assertGreater(self.score("connect-four", "casual", "easy", "--games", 10), 0.7)

    def test_a_guided_search_beats_random_play_at_go(self) -> None:
        self.assertEqual(self.score("go", "casual", "random", "-D", "size=9", "--games", 1), 1)

    @SLOW
    def test_a_puzzle_is_solved_by_its_shortest_way(self) -> None:
        distance = json.loads(gamec.output("solve", "klotski", "--json"))["distance"]
        self.assertIn(f"wins within {distance} moves", gamec.play("klotski", [":hint"])[-1]["message"])
