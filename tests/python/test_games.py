"""Loading games, playing them, and the long calls."""

import ast
import contextlib
import faulthandler
import json
import math
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import gamec
from tests.support import gamec as program

PACKAGE = Path(gamec.__file__).parent
TIC_TAC_TOE = gamec.load("tic-tac-toe")


def after(game, *moves):
    state = game.start()
    for move in moves:
        state.play(move)
    return state


class Wheel(program.TestCase):
    def test_it_uses_its_own_library_and_needs_numpy_only_for_arrays(self):
        self.assertTrue(PACKAGE.is_relative_to(sys.prefix))
        script = """if True:
            import json, sys, gamec
            print(gamec.load("go", size=9).perft(1), "numpy" in sys.modules)
            print(json.loads(gamec._native.library_games())[0]["path"])
            print(*sorted({line.split()[-1] for line in open("/proc/self/maps") if "antlr" in line}))
        """
        lines = subprocess.check_output(
            [sys.executable, "-c", script], cwd=self.folder, text=True
        ).splitlines()
        self.assertEqual(lines[0], "82 False")
        self.assertTrue(all(Path(path).is_relative_to(PACKAGE) for path in lines[1:]), lines)
        self.assertEqual(gamec.games(), program.all_games())
        self.assertIn(f"gamec {gamec.__version__}", program.output("--version"))

    def test_it_shows_no_symbol_of_llvm(self):
        symbols = subprocess.check_output(["nm", "-D", "--defined-only", gamec._native.__file__], text=True)
        self.assertIn("PyInit__native", symbols)
        self.assertNotIn("llvm", symbols.lower())

    def test_the_stub_has_every_name_of_the_module(self):
        def public(thing):
            return {name for name in dir(thing) if not name.startswith("_")}

        self.assertTrue((PACKAGE / "py.typed").exists())
        stub = ast.parse((PACKAGE / "_native.pyi").read_text(encoding="utf-8")).body
        self.assertEqual(
            {node.name for node in stub if hasattr(node, "name")}, public(gamec._native) - {"version"}
        )
        for node in filter(lambda node: isinstance(node, ast.ClassDef), stub):
            self.assertEqual(
                {one.name for one in node.body} - {"__init__"}, public(getattr(gamec._native, node.name))
            )


class Loading(program.TestCase):
    def test_by_name_by_path_and_from_text_with_options(self):
        self.assertEqual(gamec.load("围棋", size=9).id, "go")
        for game in (
            gamec.load(program.COUNTDOWN, length=5),
            gamec.load(str(program.COUNTDOWN), length="5"),
            gamec.loads(program.COUNTDOWN.read_text(encoding="utf-8"), length=5),
        ):
            self.assertEqual((game.options, game.perft(5)), ({"length": 5}, math.factorial(5)))
        variant = gamec.loads('game "mine" extends "chess"', draws=False)
        self.assertEqual((variant.options["draws"], variant.players), (False, ("white", "black")))

    def test_a_path_is_never_taken_for_an_id(self):
        self.write("go", 'game "mine" extends "tic-tac-toe"')
        with contextlib.chdir(self.folder):
            self.assertEqual((gamec.load(Path("go")).id, gamec.load("go").id), ("mine", "go"))

    def test_diagnostics_are_exceptions(self):
        with self.assertRaisesRegex(gamec.RulesError, "^<string>:2:20: error: ") as caught:
            gamec.loads('game "mine" extends "tic-tac-toe"\nend odd: draw when ful\n')
        (found,) = caught.exception.diagnostics
        self.assertEqual(
            (found.severity, found.code, found.line, found.column), ("error", "unknown-name", 2, 20)
        )
        self.assertRaisesRegex(gamec.RulesError, "did you mean `chess`", gamec.load, "chesss")
        self.assertRaisesRegex(gamec.RulesError, "size", gamec.load, "go", size=1000)
        self.assertRaisesRegex(gamec.RulesError, "colour", gamec.load, "go", colour="red")
        self.assertRaisesRegex(gamec.RulesError, "missing.game", gamec.load, self.folder / "missing.game")
        self.assertRaisesRegex(gamec.RulesError, "bytes", gamec.loads, " " * 50_000_000)
        self.assertRaisesRegex(TypeError, "option size", gamec.load, "go", size=9.0)
        self.assertRaisesRegex(gamec.InputError, "Unicode", gamec.loads, "\ud800")

    def test_a_fault_in_play_changes_nothing(self):
        game = gamec.loads(
            'game "g" players a, b\nstate n: 0..1 = 0\nmove up { say "up"; add 1 to n }\nlimit 9: draw'
        )
        state = after(game, "up")
        self.assertRaises(gamec.Fault, state.play, "up")
        self.assertEqual((state.played(), state.variables()), (["up"], {"n": 1}))


class Playing(program.TestCase):
    def test_a_whole_game(self):
        state = after(TIC_TAC_TOE, "a1", "A2", "b1", "b2")
        first, second = TIC_TAC_TOE.players
        self.assertEqual(
            (state.player, state.winners, state.moves()), (first, None, ["c1", "c2", "a3", "b3", "c3"])
        )
        self.assertEqual([state.board()[cell].owner for cell in ("a1", "a2")], [first, second])
        before = state.copy()
        state.play("c1")
        self.assertEqual((state.over, state.player, state.moves(), state.winners), (True, None, [], [first]))
        self.assertEqual(state.payoffs, {first: 1, second: -1})
        self.assertRaisesRegex(gamec.IllegalMove, "the game is over", state.play, "c2")
        state.undo()
        self.assertEqual(state.position(), before.position())
        self.assertRaises(gamec.InputError, TIC_TAC_TOE.start().undo)

    def test_an_illegal_move_says_why_and_changes_nothing(self):
        state = after(TIC_TAC_TOE, "a1")
        for move, reason in [("a1", "not a legal move: .+"), ("z9", "z9"), ("", "not a legal move")]:
            self.assertRaisesRegex(gamec.IllegalMove, reason, state.play, move)
        self.assertRaises(TypeError, state.play, 3)
        self.assertRaises(gamec.InputError, TIC_TAC_TOE.start, "nonsense")
        self.assertEqual(state.played(), ["a1"])

    def test_saved_games_are_those_of_the_program(self):
        saved = after(gamec.load("hex", columns=3, rows=3), "a1", "b2").saved()
        self.assertEqual(
            program.play("hex", [], "--load", self.write("a.saved", saved))[0]["last_move"], "b2"
        )
        self.assertEqual(gamec.load("hex", columns=3, rows=3).replay(saved).played(), ["a1", "b2"])
        self.assertRaisesRegex(gamec.InputError, "columns=3", gamec.load("hex").replay, saved)
        self.assertRaisesRegex(gamec.InputError, "of `hex`", TIC_TAC_TOE.replay, saved)

    def test_chance_and_secrets(self):
        poker = gamec.load("kuhn-poker")
        self.assertEqual(
            (poker.start().player, poker.start().odds()),
            (gamec.CHANCE, dict.fromkeys(["jack", "queen", "king"], 1 / 3)),
        )
        self.assertEqual({poker.start().play_random(seed) for seed in range(30)}, {"jack", "queen", "king"})
        # The opener is to move, and cannot tell these apart.
        twins = after(poker, "jack", "queen"), after(poker, "jack", "king")
        for show in ("position", "variables", "svg", "text"):
            one, other = (getattr(state, show) for state in twins)
            self.assertEqual(one(), other())
            self.assertNotEqual(one("dealer"), other("dealer"))
            self.assertNotEqual(one(gamec.REFEREE), other(gamec.REFEREE))
        self.assertEqual(*(after(poker, card)._repr_svg_() for card in ("jack", "king")))
        self.assertRaisesRegex(gamec.InputError, "there are opener, dealer", twins[0].board, "banker")

    def test_a_board_draws_itself(self):
        empty, marked = TIC_TAC_TOE._repr_svg_(), after(TIC_TAC_TOE, "b2")._repr_svg_()
        self.assertEqual(ElementTree.fromstring(marked).tag, "{http://www.w3.org/2000/svg}svg")
        self.assertGreater(len(marked), len(empty))


class LongCalls(program.TestCase):
    def test_published_counts_and_results(self):
        self.assertEqual([TIC_TAC_TOE.perft(depth, threads=2) for depth in (0, 1, 9)], [1, 9, 127_872])
        self.assertEqual(gamec.load("connect-four").perft(8), 5_673_234)
        self.assertEqual(gamec.load(program.COUNTDOWN, length=11).perft(11), math.factorial(11))
        self.assertEqual(TIC_TAC_TOE.solve()["result"], "draw")
        self.assertEqual(after(TIC_TAC_TOE, "b2", "b1").solve()["winner"], TIC_TAC_TOE.players[0])
        self.assertEqual(after(TIC_TAC_TOE, "a1", "a2", "b1", "b2").best_move("casual"), "c1")

    def test_results_are_those_of_the_commands(self):
        def command(name, *arguments):
            return json.loads(program.output(name, "tic-tac-toe", *arguments, "--seed", 3, "--json"))

        self.assertEqual(
            TIC_TAC_TOE.playouts(500, seed=3)["wins"], command("bench", "--playouts", 500)["wins"]
        )
        self.assertEqual(
            TIC_TAC_TOE.match(50, "random", games=10, seed=3), command("match", 50, "random", "--games", 10)
        )
        self.assertEqual(
            TIC_TAC_TOE.analyze("random", games=50, seed=3),
            command("analyze", "--strength", "random", "--games", 50),
        )

    def test_wrong_arguments(self):
        self.assertRaisesRegex(gamec.InputError, "depth must be from 0", TIC_TAC_TOE.perft, -1)
        self.assertRaisesRegex(gamec.InputError, "threads", TIC_TAC_TOE.perft, 1, threads=0)
        self.assertRaisesRegex(gamec.InputError, "seconds", TIC_TAC_TOE.solve, seconds=math.nan)
        self.assertRaisesRegex(gamec.InputError, "not a strength", TIC_TAC_TOE.start().best_move, "mighty")
        self.assertRaises(gamec.InputError, gamec.load("kuhn-poker").solve)

    def test_each_lets_another_thread_send_ctrl_c_and_the_game_goes_on(self):
        game = gamec.load("hex")
        state = game.start()
        endless = {
            "perft": lambda: game.perft(30),
            "solve": lambda: game.solve(seconds=1e6, megabytes=16),
            "best_move": lambda: state.best_move(10**9),
            "study": lambda: state.best_move("3600s"),
            "playouts": lambda: game.playouts(10**15),
            "analyze": lambda: game.analyze(games=10**9),
            "match": lambda: game.match(10**9, 10**9),
        }
        self.addCleanup(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )
        faulthandler.dump_traceback_later(600, exit=True)
        self.addCleanup(faulthandler.cancel_dump_traceback_later)
        for name, call in endless.items():
            with self.subTest(name), self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
                call()
        self.assertEqual(game.perft(1), len(game.cells))
        self.assertEqual(game.match("random", "random", games=2)["games"], 2)

    def test_threads_share_a_game(self):
        def choose(seed):
            return game.start().best_move("easy", seed=seed), game.perft(3)

        game = gamec.load("tic-tac-toe")
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(choose, range(8))), list(map(choose, range(8))))
