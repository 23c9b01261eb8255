"""`gamec uci`, line by line. tests/python/test_uci_client.py has a real client."""

from tests.support import gamec

MATE_IN_ONE = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def uci(game, *lines):
    return gamec.output(
        "uci", game, "--strength", "casual", "--seed", 1, stdin="\n".join(lines) + "\n"
    ).splitlines()


def best(game, *lines):
    return [line.split()[1] for line in uci(game, *lines) if line.startswith("bestmove")]


class Uci(gamec.TestCase):
    def test_the_greeting_lists_the_games_options(self):
        said = uci("chess", "uci", "isready")
        self.assertTrue(said[0].startswith("id name gamec"))
        self.assertIn("option name draws type check default true", said)
        self.assertEqual(said[-2:], ["uciok", "readyok"])

    def test_each_kind_of_limit(self):
        limits = [
            "depth 2",
            "mate 1",
            "nodes 5000",
            "movetime 60000",
            "wtime 9000000 btime 1 winc 0 movestogo 9",
            "",
        ]
        said = uci("chess", "isready", MATE_IN_ONE, *(f"go {limit}" for limit in limits))
        self.assertEqual(
            [line for line in said if line.startswith("bestmove")], ["bestmove a1a8"] * len(limits)
        )
        self.assertIn(" score mate 1 ", said[1])

    def test_an_endless_search_answers_only_when_it_is_told_to(self):
        for start, end in ("go infinite", "stop"), ("go ponder", "ponderhit"):
            said = [
                line
                for line in uci("chess", "isready", MATE_IN_ONE, start, "isready", end)
                if "info" not in line
            ]
            self.assertEqual([line.split()[0] for line in said], ["readyok", "readyok", "bestmove"])

    def test_searchmoves(self):
        moves = best(
            "chess", "isready", MATE_IN_ONE, "go searchmoves e1e2", "go searchmoves e1e2 a1a8 depth 2"
        )
        self.assertEqual(moves, ["e1e2", "a1a8"])

    def test_promotions_drops_and_rows(self):
        for game, position, move in (
            ("chess", "fen 8/P6k/8/8/8/8/8/K7 w - - 0 1", "a7a8n"),
            ("crazyhouse", "startpos moves e2e4 d7d5 e4d5 d8d5", "P@e4"),
            ("shogi", "startpos moves c3c4 g7g6", "b2h8+"),
            ("xiangqi", "startpos moves h2e2", "h9g7"),
            ("xiangqi", "startpos moves h3e3", "h10g8"),
            ("breakthrough", "startpos", "a2a3"),
        )[:: 6 if gamec.SANITIZED else 1]:
            with self.subTest(move):
                self.assertEqual(best(game, f"position {position}", f"go searchmoves {move} depth 1"), [move])

    def test_it_plays_on_past_a_draw_that_the_client_does_not_claim(self):
        moves = "g1f3 g8f6 f3g1 f6g8 " * 2
        self.assertEqual(best("chess", f"position startpos moves {moves}", "go searchmoves e2e4"), ["e2e4"])
        mated = uci("chess", "position startpos moves f2f3 e7e5 g2g4 d8h4", "go")
        self.assertEqual(mated, ["info depth 0 score mate 0", "bestmove 0000"])

    def test_a_bad_line_is_told_and_the_engine_goes_on(self):
        for line, cause in (
            ("nonsense", "not a command"),
            ("position", "the command is"),
            ("position fen 8/8 w", "8 rows"),
            ("position startpos moves e2e5", "rule `pawn_move`"),
            ("position startpos moves f2f3 e7e5 g2g4 d8h4 a2a3", "over before `a2a3`"),
            ("setoption name Hash value -1", "not a number from 1"),
            ("setoption name draws value maybe", "cannot be `maybe`"),
            ("setoption name Colour value red", "no option"),
            ("go depth many", "needs a whole number"),
            ("x" * 2_000_000, "longer than a megabyte"),
        ):
            with self.subTest(cause):
                said = uci("chess", line, "some words before uci")
                self.assertRegex(said[0], f"^info string error: .*{cause}")
                self.assertEqual(said[-1], "uciok")

    def test_a_refused_position_is_not_searched(self):
        self.assertEqual(best("chess", "position startpos moves e2e5", "go"), ["0000"])

    def test_a_game_that_does_not_fit(self):
        self.assert_refused(gamec.run("uci", "backgammon"), 2, "has chance")
        self.assert_refused(gamec.run("gtp", "phantom-go"), 2, "has secrets")
