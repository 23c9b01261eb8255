"""`gamec uci` under python-chess, which also judges gamec's SAN and FEN."""

import random
import unittest

import chess
import chess.engine
import chess.variant

import gamec
from tests.support.gamec import GAMEC, output, play


def engine(game):
    return chess.engine.SimpleEngine.popen_uci([GAMEC, "uci", game, "--seed", "1"], timeout=600)


class Client(unittest.TestCase):
    def test_whole_games_against_random_moves(self):
        for game, board in (
            ("chess", chess.Board()),
            ("chess960", chess.Board.from_chess960_pos(3)),
            ("crazyhouse", chess.variant.CrazyhouseBoard()),
        ):
            with self.subTest(game), engine(game) as ours:
                ours.configure({"Strength": "casual", "Hash": 8})
                lots = random.Random(1)
                while not board.is_game_over():
                    if board.turn == chess.WHITE:
                        board.push(ours.play(board, chess.engine.Limit(nodes=5000)).move)
                    else:
                        board.push(lots.choice(list(board.legal_moves)))
                self.assertEqual(board.result(), "1-0")

    def test_an_analysis_can_be_stopped(self):
        board = chess.Board()
        with engine("chess") as ours, ours.analysis(board) as analysis:
            analysis.stop()
            self.assertIn(analysis.wait().move, board.legal_moves)

    def test_san_and_fen_agree_in_random_games(self):
        for game, start in ("chess", chess.Board()), ("crazyhouse", chess.variant.CrazyhouseBoard()):
            board, lots, written = start.copy(), random.Random(game), []
            while len(written) < 200 and not board.is_game_over(claim_draw=True):
                written.append(board.san_and_push(lots.choice(list(board.legal_moves))))
            record = play(game, [*written, ":record"])[-1]["message"]
            expected = start.variation_san(board.move_stack).replace(" @", " P@")
            self.assertEqual(record.split("\n\n")[1].split()[:-1], expected.split())
            count = output("perft", game, 1, "--position", board.fen())
            self.assertEqual(int(count), board.legal_moves.count())

    def test_a_state_takes_san(self):
        state = gamec.load("chess").start()
        state.play("Nf3")
        self.assertEqual(state.notation().split()[0], "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R")
