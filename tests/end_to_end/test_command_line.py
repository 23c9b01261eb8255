import json
import math
import re
import subprocess

from tests.support import gamec

COUNTDOWN = gamec.COUNTDOWN


def bench(game, *arguments):
    return json.loads(gamec.output("bench", game, "--json", *arguments))


class CommandLine(gamec.TestCase):
    def test_a_wrong_command_line_gives_status_2(self):
        causes = {
            ("pertf",): "did you mean `perft`?",
            ("perft", COUNTDOWN): "DEPTH",
            ("perft", COUNTDOWN, "-1"): "DEPTH",
            ("perft", COUNTDOWN, "1.5"): "whole number",
            ("perft", COUNTDOWN, 1, "extra"): "extra",
            ("perft", COUNTDOWN, 1, "--threads", 0): "--threads",
            ("perft", COUNTDOWN, 1, "-D", "length"): "NAME=VALUE",
            ("perft", COUNTDOWN, 1, "-D", "length=21"): "length",
            ("perft", "no-such-game", 1): "no-such-game",
            ("bench", COUNTDOWN, "--seconds", "nan"): "--seconds",
            ("build", COUNTDOWN, "--emit", "exe"): "llvm",
            ("play",): "GAME",
            ("play", COUNTDOWN, "--seat", "red=random"): "not a player",
            ("show", COUNTDOWN, "--svg", "--rules"): "cannot go together",
        }
        for arguments, cause in causes.items():
            self.assert_refused(gamec.run(*arguments), 2, cause)

    def test_check_goes_on_after_a_bad_file(self):
        rules = COUNTDOWN.read_text(encoding="utf-8")
        first, second = (
            self.write(name, rules.replace("in empty", "in emty")) for name in ("a.game", "b.game")
        )
        done = gamec.run("check", first, COUNTDOWN, second)
        self.assert_refused(done, 1, f"{first}:8:16: error: ", f"{second}:8:16: error: ")
        self.assertEqual(gamec.run("check", COUNTDOWN).returncode, 0)

    def test_version(self):
        self.assertRegex(gamec.output("--version"), r"^gamec \d+\.\d+\.\d+\n\w")

    def test_the_manual_has_every_command_and_flag(self):
        manual = "".join(page.read_text(encoding="utf-8") for page in gamec.ROOT.glob("docs/*.md"))
        commands = re.findall(r"(?m)^  ([a-z]+) {2,}[A-Z]", gamec.output("--help"))
        self.assertIn("perft", commands)
        for command in commands:
            self.assertTrue(f"[`{command}`]" in manual, command)
            for flag in re.findall(r"--[a-z-]+", gamec.output(command, "--help")):
                self.assertTrue(flag in manual, f"{command} {flag}")

    def test_list(self):
        games = json.loads(gamec.output("list", "--json", cwd=self.folder))
        chess = next(game for game in games if game["id"] == "chess")
        self.assertIn("国际象棋", chess["names"])
        self.assertEqual(chess["fidelity"], "documented")
        text = gamec.output("list")
        for game in games:
            self.assertRegex(text, rf"(?m)^{game['family']}\n(  .*\n)*  {game['id']} +{game['fidelity']}")

    def test_show_tells_what_was_assumed(self):
        notes = 'note fidelity "reconstructed"\nnote english "Fill the row."\nnote assumed "It is a row."\n'
        game = self.write("noted.game", COUNTDOWN.read_text(encoding="utf-8") + notes)
        text = gamec.output("show", game, "-D", "length=3")
        for part in (
            "Fill the row.",
            "may\n          differ",
            "  - It is a row.",
            "length=3",
            "usually 7",
            "a b c\n",
        ):
            self.assertIn(" ".join(part.split()), " ".join(text.split()))

    def test_a_closed_pipe_ends_quietly(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(
            [gamec.GAMEC, "play", COUNTDOWN, "--json"], restore_signals=False, **pipes
        ) as run:
            run.stdout.readline()
            run.stdout.close()
            run.stdin.write(b"a1\n")
            run.stdin.flush()
            self.assertEqual(run.stderr.read(), b"")

    def test_output_that_cannot_be_written_is_an_error(self):
        with open("/dev/full", "w", encoding="utf-8") as full:
            done = subprocess.run(
                [gamec.GAMEC, "perft", COUNTDOWN, "1"], stdout=full, stderr=subprocess.PIPE, check=False
            )
        self.assertEqual((done.returncode, b"cannot write" in done.stderr), (1, True))


class Perft(gamec.TestCase):
    def test_it_counts_the_ways_to_fill_a_row(self):
        for depth in (0, 1, 4, 7, 8):
            for flags in ([], ["--threads", 3], ["--interpret"]):
                self.assertEqual(gamec.output("perft", COUNTDOWN, depth, *flags), f"{math.perm(7, depth)}\n")

    def test_divide(self):
        text = gamec.output(
            "perft", COUNTDOWN, 5, "--divide", "--threads", 2, "--position", "turn white; black stone on b1"
        )
        self.assertEqual(text, "".join(f"{column}1 120\n" for column in "acdefg") + "720\n")

    def test_a_fault_comes_with_moves_that_show_it(self):
        for command in (
            ["perft", gamec.SECRETS, 9, "--threads", 2],
            ["bench", gamec.SECRETS, "--playouts", 99, "--seed", 1],
        ):
            done = gamec.run(*command)
            self.assert_refused(done, 1, "`digs`")
            *earlier, last = gamec.play(gamec.SECRETS, done.stderr.split("after the moves")[1].split())
            self.assertFalse(any("error" in answer for answer in earlier))
            self.assertIn("`digs`", last["error"])


class Bench(gamec.TestCase):
    def test_it_plays_whole_games(self):
        result = bench(COUNTDOWN, "--seconds", 0.05, "--threads", 2)
        self.assertEqual(result["wins"], {"black": result["playouts"], "white": 0})
        self.assertEqual((result["mean_moves"], result["draws"], result["unfinished"]), (7, 0, 0))
        self.assertAlmostEqual(result["moves_per_second"] / result["playouts_per_second"], 7)

    def test_a_seed_gives_one_tally_with_any_threads(self):
        def tally(*flags):
            result = bench("reversi", "--playouts", 40, *flags)
            return [result[name] for name in ("playouts", "mean_moves", "wins", "draws")]

        self.assertEqual(tally("--seed", 1), tally("--seed", 1, "--threads", 3, "--lanes", 1))
        self.assertNotEqual(tally("--seed", 1), tally("--seed", 2))

    def test_a_long_game_is_counted_as_unfinished(self):
        result = bench(COUNTDOWN, "--playouts", 5, "--max-moves", 3)
        self.assertEqual((result["playouts"], result["unfinished"], result["wins"]["black"]), (5, 5, 0))
