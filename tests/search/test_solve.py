"""`gamec solve`, against theory and against the results of a separate exhaustive search."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from tests.support import gamec

HERE = Path(__file__).parent
HEAP = HERE / "heap.game"
PLACING = """game "placing"
players black, white
board squares(2, 2)
piece stone
move place { choose at in empty; put stone on at }
"""

# The winner, the distance and the number of positions.
EXHAUSTED = {
    "tic-tac-toe": (None, None, 5478),
    "pong-hau-ki": (None, None, 56),
    # One more than the 1418 boards and turns, since the rules can tell that nobody has moved yet.
    "jingqi": ("black", 7, 1419),
    "xiefang": ("white", 12, 48156),
    "sihe": (None, None, 66404),
    "maotu-zhengwo": (None, None, 26698),
    "xingwa-tiaoqi": (None, None, 74942),
    "shandingdong": (None, None, 32532),
    "thin-ice": (None, None, 69248),
    "chuancha-zuzhan": (None, None, 143464),
    "bajiao": (None, None, 1180),
    "gongfang": (None, None, 5625),
    "jiaozhu": (None, None, 2526),
}

# The winner, the openings that are named, and the winner after all the others.
OPENINGS = {
    "odd-tic-tac-toe-10": ("first", {"first": "a1 b1 c1 b3", "second": "b2"}, None),
    "odd-tic-tac-toe-11": (None, {"second": "b1 d1 b3 d3"}, None),
    "odd-tic-tac-toe-13": (None, {None: "c2 b3 d3 c4"}, "second"),
    "odd-tic-tac-toe-14": (None, {"second": "b1 b2 b3 c5 d5"}, None),
}

NO_WIN_WITHIN = {"lianbu": 18, "zhexing": 8, "yubang-xiangzheng": 8, "zhiding": 16}


def solve(game, *arguments, **options):
    settings = [word for name, value in options.items() for word in ("-D", f"{name}={value}")]
    return json.loads(gamec.output("solve", game, "--json", *arguments, *settings))


def value(solution):
    return solution["winner"], solution["distance"]


class KnownResults(unittest.TestCase):
    def test_small_games_are_exhausted_and_their_lines_are_played_out(self):
        for game, (winner, distance, positions) in EXHAUSTED.items():
            with self.subTest(game):
                solution = solve(game)
                self.assertEqual((*value(solution), solution["positions"]), (winner, distance, positions))
                last = gamec.play(game, solution["line"])[-1]
                if winner:
                    self.assertEqual((len(solution["line"]), last["winners"]), (distance, [winner]))
                else:
                    self.assertIn(last["winners"], (None, []))

    def test_gongfang_is_a_draw_on_the_grid_too(self):
        solution = solve("gongfang", layout="grid")
        self.assertEqual((solution["result"], solution["positions"]), ("draw", 27105))

    def test_every_opening_has_its_value(self):
        for game, (winner, named, otherwise) in OPENINGS.items():
            with self.subTest(game):
                solution = solve(game)
                found = {move: opening["winner"] for move, opening in solution["openings"].items()}
                expected = {move: who for who, moves in named.items() for move in moves.split()}
                self.assertEqual(solution["winner"], winner)
                self.assertEqual(found, dict.fromkeys(found, otherwise) | expected)

    def test_only_the_corners_fail_to_win_on_twelve_cells(self):
        openings = solve("odd-tic-tac-toe-12")["openings"].values()
        self.assertEqual(sorted(opening["result"] for opening in openings), ["draw"] * 4 + ["win"] * 8)
        self.assertEqual({opening["winner"] for opening in openings}, {"first", None})

    def test_a_short_win_in_a_large_game(self):
        solution = solve("qianzhi")
        self.assertEqual(value(solution), ("black", 5))
        quickest = [move for move, opening in solution["openings"].items() if opening.get("distance") == 5]
        self.assertEqual((len(solution["openings"]), quickest), (254, ["b1-c4=4", "d1-c4=4"]))
        self.assertEqual(gamec.play("qianzhi", solution["line"])[-1]["winners"], ["black"])

    @unittest.skipIf(gamec.SANITIZED, "it is long, and the smaller games run the same code")
    def test_large_games_have_no_short_win(self):
        for game, depth in NO_WIN_WITHIN.items():
            with self.subTest(game):
                solution = solve(game, "--depth", depth, "--seconds", 600)
                self.assertEqual((solution["result"], solution["stopped_by"]), ("unknown", "depth"))
                self.assertGreaterEqual(solution["no_win_within"], depth)

    def test_the_page_of_solved_games_agrees(self):
        page = (gamec.ROOT / "docs" / "solved.md").read_text(encoding="utf-8")
        results = dict(re.findall(r"(?m)^\| `([\w-]+)` \| ([^|]+) \|", page))
        for game, (winner, distance, _) in EXHAUSTED.items():
            self.assertEqual(results[game], f"{winner} wins in {distance}" if winner else "draw", game)


class Theory(gamec.TestCase):
    def test_both_methods_solve_a_heap(self):
        # The mover loses exactly at multiples of 4, and each round then takes 4.
        for size in (1, 4, 10, 24, 199):
            expected = ("white", size // 2) if size % 4 == 0 else ("black", size // 4 * 2 + 1)
            for method in ([], ["--depth", 200]):
                solution = solve(HEAP, *method, size=size)
                self.assertEqual(value(solution), expected, (size, method))
                self.assertEqual(sum(map(int, solution["line"])), size)

    def test_deepening_agrees_with_exhaustion_even_when_its_table_overflows(self):
        self.assertEqual(value(solve("xiefang", "--depth", 30, "--memory", 1)), ("white", 12))
        self.assertEqual(solve("xiefang", "--depth", 11)["no_win_within"], 11)
        self.assertEqual(solve("tic-tac-toe", "--depth", 9)["result"], "draw")

    def test_a_limit_that_draws_counts_only_when_it_is_given(self):
        game = self.write("short.game", PLACING + "end three: win when count(mine) == 2\nlimit 2: draw")
        for method in ([], ["--depth", 9]):
            ignored = solve(game, *method)
            self.assertEqual((*value(ignored), ignored["line_passes_limit"]), ("black", 3, True))
            self.assertEqual(solve(game, *method, move_limit=2)["result"], "draw")

    def test_a_limit_that_scores_is_a_rule(self):
        game = self.write("scored.game", PLACING + "limit 3: highest count(mine) wins")
        for method in ([], ["--depth", 9]):
            self.assertEqual(value(solve(game, *method)), ("black", 3))

    def test_all_who_can_force_a_shared_win_are_named(self):
        rules = PLACING.replace("white", "white, red") + "end greedy: lose when count(mine) == 2"
        game = self.write("shared.game", rules)
        for method in ([], ["--depth", 9]):
            self.assertIn("white and red win in 4 moves.", gamec.output("solve", game, *method))
            solution = solve(game, *method)
            self.assertEqual([solution["winners"], solution["line_winners"]], [["white", "red"]] * 2)

    def test_history_is_part_of_the_position(self):
        trail = HERE / "trail.game"
        # A 3 by 3 board has a perfect matching without a corner, but not without the middle of a side.
        self.assertEqual(solve(trail)["winner"], "white")
        self.assertEqual(solve(trail, column_at_first=2)["winner"], "black")
        self.assertEqual(solve(trail, columns=4, rows=4)["winner"], "black")
        self.assertEqual(solve(trail, columns=5, rows=3, column_at_first=3)["winner"], "white")

    def test_a_mate_in_two_from_a_position(self):
        # Morphy's problem.
        solution = solve("chess", "--position", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
        self.assertEqual((*value(solution), solution["line"][0]), ("white", 3, "a1-a6"))

    def test_a_win_must_not_depend_on_chance(self):
        self.assertEqual(solve(HERE / "wager.game")["result"], "no forced win")
        self.assertEqual(value(solve(HERE / "wager.game", least=0)), ("black", 2))
        self.assertEqual(value(solve(HERE / "wager.game", faces=1)), ("white", 2))

    def test_a_win_must_not_depend_on_a_third_player(self):
        self.assertEqual(value(solve(HERE / "three_ways.game", size=2)), ("red", 1))
        self.assertEqual(value(solve(HERE / "three_ways.game", size=3)), ("green", 2))
        self.assertEqual(solve(HERE / "three_ways.game", size=4)["result"], "no forced win")

    def test_a_finished_position(self):
        solution = solve(HEAP, "--position", "turn black; left = 0")
        self.assertEqual((*value(solution), solution["line"]), ("white", 0, []))


def connect_four(columns: int, rows: int) -> str:
    return f'game "small" extends "connect-four"\nreplace board squares({columns}, {rows})\n'


class ToTheEnds(gamec.TestCase):
    # The values of connect four are John Tromp's table.
    def test_small_boards_of_connect_four_are_drawn(self) -> None:
        for size, flags in ((4, 4), []), ((5, 4), ["--memory", 1]), ((4, 6), ["--threads", 3]):
            game = self.write("small.game", connect_four(*size))
            solution = solve(game, *flags, "--seconds", 600)
            self.assertEqual((solution["result"], solution["symmetries"]), ("draw", 1))
            self.assertIn(gamec.play(game, solution["line"])[-1]["winners"], (None, []))

    def test_positions_are_counted_with_their_mirror_images(self) -> None:
        self.assertEqual(solve(self.write("small.game", connect_four(4, 4)))["positions"], 161_029)

    def test_a_shape_that_hides_a_move_but_not_its_image_spoils_the_symmetry(self) -> None:
        # `a1-b1` lays two stones, while its mirror image `c1-b1` puts down one.
        rules = PLACING.replace("2, 2", "3, 1").partition("move")[0] + (
            'move lay { choose cells in placings(""" X X """) where cells in empty; put stone on cells }\n'
            "move one { choose at in empty; choose other in at -> orthogonal[empty]; put stone on at }\n"
            "end stuck: lose when blocked\n"
        )
        solution = solve(self.write("hidden.game", rules))
        self.assertEqual((solution["symmetries"], solution["positions"]), (0, 7))

    def test_a_win_is_found_without_room_to_list_the_positions(self) -> None:
        for flags in [], ["--threads", 2]:
            self.assertEqual(value(solve("odd-tic-tac-toe-12", "--memory", 1, *flags)), ("first", 7))

    def test_a_sweep_solves_each_variant(self) -> None:
        found = solve(HEAP, "--sweep", "size=8,9")["variants"]
        self.assertEqual(
            [(one["options"]["size"], one["winner"]) for one in found], [("8", "white"), ("9", "black")]
        )
        self.assertIn("size=8: white wins in 4 moves.", gamec.output("solve", HEAP, "--sweep", "size=8,9"))
        self.assertEqual(gamec.run("solve", HEAP, "--sweep", "size=1,999").returncode, 2)


STALLING = """game "stalling"
players one, two
state toss: 0..2 = 0
state loser: 0..2 = 0
move wait: say "wait"
move risk {
  say "risk"
  roll face in 1..4
  set toss = if face == 1 { 1 } else { 2 }
  set loser = if me == one { 1 } else { 2 }
}
end lucky: win when toss == 1 and loser == (if me == one { 1 } else { 2 })
end unlucky: lose when toss == 2 and loser == (if me == one { 1 } else { 2 })
"""


class Odds(gamec.TestCase):
    def test_pig_to_two_is_a_geometric_series(self) -> None:
        # Any roll but a 1 wins: p = 5/6 + (1 - p)/6.
        odds = solve("pig", goal=2)["odds"]
        self.assertAlmostEqual(odds["red"], 6 / 7, places=9)
        self.assertAlmostEqual(odds["blue"], 1 / 7, places=9)

    def test_each_of_three_players_has_odds(self) -> None:
        for found, share in zip(solve("pig", goal=2, seats=3)["odds"].values(), (36, 6, 1), strict=True):
            self.assertAlmostEqual(found, share / 43, places=9)

    @unittest.skipIf(gamec.SANITIZED, "it is long, and the smaller games run the same code")
    def test_pig_to_a_hundred(self) -> None:
        # Neller and Presser, 2004.
        self.assertAlmostEqual(solve("pig")["odds"]["red"], 0.5306, places=4)

    def test_nobody_takes_a_bad_risk_if_they_can_wait_for_ever(self) -> None:
        solution = solve(self.write("stalling.game", STALLING))
        self.assertEqual(solution["odds"], {"one": 0, "two": 0})
        self.assertEqual(solution["openings"]["risk"]["odds"], {"one": 0.25, "two": 0.75})


class Limits(gamec.TestCase):
    def test_an_unknown_value_cannot_be_read_as_a_draw(self):
        solution = solve("chess", "--seconds", 0.05)
        self.assertEqual((solution["result"], solution["stopped_by"]), ("unknown", "time"))
        self.assertNotIn("winner", solution)
        self.assertIn(
            "chess: unknown. Nobody can force a win within 2 moves.",
            gamec.output("solve", "chess", "--depth", 2),
        )

    def test_a_search_to_a_depth_proves_as_much_with_either_engine(self):
        answers = [solve("watermelon-chess", "--depth", 5, *engine) for engine in gamec.ENGINES]
        for answer in answers:
            del answer["seconds"]
        self.assertEqual(answers[0], answers[1])
        self.assertEqual(answers[0]["no_win_within"], 5)

    def test_a_draw_by_endless_play_needs_room_for_every_position(self):
        solution = solve("chuancha-zuzhan", "--memory", 1, "--seconds", 1)
        self.assertEqual((solution["result"], solution["outgrew_memory"]), ("unknown", True))

    @unittest.skipIf(gamec.SANITIZED, "the sanitizer keeps freed memory")
    def test_memory_stays_within_the_limit(self):
        def megabytes(*arguments):
            process = subprocess.Popen(
                [gamec.GAMEC, "solve", "connect-four", *arguments], stdout=subprocess.DEVNULL
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            self.assertEqual(process.returncode, 0)
            return usage.ru_maxrss / 1024

        self.assertLess(megabytes("--memory", "16", "--seconds", "2") - megabytes("--depth", "1"), 16 + 4)

    @unittest.skipIf(gamec.SANITIZED, "the sanitizer reserves more than that")
    def test_a_limit_on_the_address_space_leaves_an_answer(self):
        def limited(*arguments):
            command = [
                "sh",
                "-c",
                'ulimit -v 400000; exec "$@"',
                "sh",
                gamec.GAMEC,
                "solve",
                "--json",
                *arguments,
            ]
            return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

        self.assertEqual(limited("tic-tac-toe")["positions"], 5478)
        self.assertEqual(limited("connect-four", "--seconds", "1")["result"], "unknown")

    def test_a_game_with_secrets_is_refused(self):
        done = gamec.run("solve", HERE / "shells.game")
        self.assertEqual(done.returncode, 1)
        self.assertIn("hidden information", done.stderr)

    def test_a_fault_names_the_position(self):
        broken = self.write("broken.game", HEAP.read_text().replace("end emptied: lose when blocked", ""))
        done = gamec.run("solve", broken)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"(?s)no move is legal and no end rule holds.*left = 0")
