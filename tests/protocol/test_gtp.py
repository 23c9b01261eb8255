"""`gamec gtp`. The expected answers are those of the specification of GTP 2, or of GNU Go."""

import shutil
import subprocess
import unittest

from tests.support import gamec

GNUGO = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")


def gtp(game, *lines):
    text = gamec.output("gtp", game, "--strength", "100", "--seed", 1, stdin="\n".join(lines) + "\n")
    return [answer.rstrip(" ") for answer in text.split("\n\n")[:-1]]


class Engine(subprocess.Popen):
    def __init__(self, *command):
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def ask(self, line):
        print(line, file=self.stdin, flush=True)
        answer = "".join(iter(self.stdout.readline, "\n"))
        if not answer.startswith("="):
            raise AssertionError(f"{self.args[0]} answers `{line}` with {answer}")
        return answer[1:].strip()


class Gtp(gamec.TestCase):
    def check(self, game, *dialogue):
        self.assertEqual(gtp(game, *(line for line, _ in dialogue)), [answer for _, answer in dialogue])

    def test_the_required_commands_are_known(self):
        required = "protocol_version name version known_command list_commands quit boardsize clear_board komi play genmove"
        self.assertLessEqual(set(required.split()), set(gtp("go", "list_commands")[0].split()))

    def test_numbers_comments_and_errors(self):
        self.assertEqual(
            gtp("go", "", "# nothing", "7\tprotocol_version\r # two", "quit", "name"), ["=7 2", "="]
        )
        self.check(
            "go",
            ("3 fly", "?3 unknown command"),
            ("known_command fly", "= false"),
            ("boardsize", "? syntax error"),
            ("boardsize nine", "? syntax error"),
            ("boardsize 26", "? unacceptable size"),
            ("komi much", "? syntax error"),
            ("boardsize 5", "="),
            ("undo", "? cannot undo"),
            ("play green a1", "? syntax error"),
            ("play b F1", "? illegal move"),
            ("play b I1", "? illegal move"),
            ("play BLACK a1", "="),
            ("play w A1", "? illegal move"),
            ("fixed_handicap 2", "? invalid number of stones\nthis board has no customary handicap of 2"),
            ("x" * 2_000_000, "? the line is longer than a megabyte"),
            ("final_status_list alive", "= A1"),
        )

    def test_any_order_undo_and_a_later_komi(self):
        self.check(
            "go",
            ("boardsize 3", "="),
            ("play w a1", "="),
            ("play b a2", "="),
            ("play b b1", "="),
            ("final_status_list alive", "= B1\nA2"),
            ("komi 0.5", "="),
            ("final_score", "= B+8.5"),
            ("play w pass", "="),
            ("play b pass", "="),
            ("genmove w", "= pass"),
            ("play b c3", "="),
            *[("undo", "=")] * 5,
            ("final_status_list alive", "= A1\nA2"),
        )

    def test_handicaps(self):
        self.check(
            "go",
            ("fixed_handicap 7", "= D4 Q16 D16 Q4 D10 Q10 K10"),
            ("set_free_handicap a1 b2", "? board not empty"),
            ("boardsize 9", "="),
            ("set_free_handicap a1 a1", "? bad vertex list"),
            ("place_free_handicap 3", "= C3 G7 C7"),
            ("undo", "? cannot undo"),
        )

    def test_loadsgf(self):
        path = self.write("a.sgf", "(;SZ[5]KM[0];B[aa];W[ee];B[cc])")
        self.check("go", (f"loadsgf {path} 2", "= white"), ("final_score", "= B+25"))
        self.assertTrue(gtp("go", f"loadsgf {path}.lost")[0].startswith("? cannot load file"))

    def test_other_games(self):
        four = [
            (f"play {move}", "=") for move in ("b J8", "w H8", "b K8", "w A1", "b L8", "w A3", "b M8", "w A5")
        ]
        self.check(
            "gomoku",
            ("boardsize 19", "? unacceptable size"),
            *four,
            ("play b N8", "="),
            ("final_score", "= B+"),
        )
        self.check(
            "hex", ("play b i9", "="), ("play b a1", "? illegal move"), ("final_status_list alive", "= i9")
        )
        self.assertRegex(gtp("breakthrough", "genmove white")[0], r"^= [a-h]2-[a-h]3$")

    def test_a_clock_alone_ends_the_search(self):
        lines = "boardsize 5\ntime_settings 0 1 10\ngenmove b\ntime_left w 0 1\ngenmove w\n"
        self.assertRegex(gamec.output("gtp", "go", stdin=lines), r"^(= \n\n)*= \w+\n\n= \n\n= \w+\n\n$")

    @unittest.skipUnless(GNUGO, "needs GNU Go")
    def test_whole_games_against_gnu_go(self):
        rules = ["--chinese-rules", "--positional-superko", "--capture-all-dead", "--never-resign"]
        with (
            Engine(gamec.GAMEC, "gtp", "go", "--strength", "300", "--seed", "1") as ours,
            Engine(GNUGO, "--mode", "gtp", "--level", "1", "--seed", "1", *rules) as theirs,
        ):
            for players in (ours, theirs), (theirs, ours):
                for line in "boardsize 7", "clear_board", "komi 8.5":
                    self.assertEqual(ours.ask(line), theirs.ask(line))
                moves = []
                while moves[-2:] != ["pass", "pass"]:
                    turn = len(moves) % 2
                    moves.append(players[turn].ask(f"genmove {'bw'[turn]}").lower())
                    players[1 - turn].ask(f"play {'bw'[turn]} {moves[-1]}")
                stones = theirs.ask("list_stones black").split() + theirs.ask("list_stones white").split()
                self.assertGreater(len(moves), 15)
                self.assertCountEqual(ours.ask("final_status_list alive").split(), stones)
