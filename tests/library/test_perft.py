"""Counts of move sequences for every game and option value, against sources other than gamec."""

import json
import unittest
from pathlib import Path

from tests.support import gamec

MOST_INTERPRETED = 1000

# Published counts. That of English draughts is in sequence A133046 of the OEIS.
CLASSICS = [
    ("tic-tac-toe", 9, 127_872),
    ("connect-four", 9, 39_394_572),
    ("breakthrough", 6, 149_264_638),
    ("amazons", 2, 4_307_152),
    ("english-draughts", 10, 18_391_564),
    ("xiangqi", 5, 133_312_995),
]

# The six positions on which chess programs are usually tried.
CHESS = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6, 119_060_324),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4_085_603),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6, 11_030_083),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15_833_292),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3_894_594),
]


def read_rows():
    """Each is a game, its settings, and its counts from depth 1 up."""
    lines = Path(__file__).with_name("perft.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines if line and not line.startswith("#")]
    return [
        (game, [] if text == "-" else text.split(","), list(map(int, rest))) for game, text, *rest in rows
    ]


ROWS = read_rows()


class Perft(unittest.TestCase):
    def check(self, game, depth, count, *flags):
        with self.subTest(game=game, depth=depth, flags=flags):
            self.assertEqual(int(gamec.output("perft", game, depth, *flags)), count)

    def test_published_counts(self):
        for game, depth, count in gamec.sample(CLASSICS):
            self.check(game, depth, count)

    def test_the_standard_chess_positions(self):
        for position, depth, count in CHESS[1:2] if gamec.SANITIZED else CHESS:
            self.check("chess", depth, count, "-D", "draws=false", "--position", position)

    def test_the_table_natively_and_interpreted(self):
        for game, settings, counts in ROWS[::25] if gamec.SANITIZED else ROWS:
            flags = [word for setting in settings for word in ("-D", setting)]
            self.check(game, len(counts), counts[-1], *flags)
            shallow = max(1, sum(count <= MOST_INTERPRETED for count in counts))
            self.check(game, shallow, counts[shallow - 1], *flags, "--interpret")

    @unittest.skipIf(gamec.SANITIZED, "it tests the table, not the program")
    def test_the_table_has_every_game_and_every_listed_value_of_an_option(self):
        missing = []
        for game in (listed["id"] for listed in json.loads(gamec.output("list", "--json"))):
            rows = [dict(pair.split("=") for pair in settings) for name, settings, _ in ROWS if name == game]
            missing += [] if {} in rows else [game]
            for option in json.loads(gamec.output("show", game, "--json"))["options"]:
                tried = {row.get(option["name"], option["default"]) for row in rows}
                values = [] if ".." in option["allowed"] else option["allowed"].split(", ")
                missing += [f"{game} {option['name']}={value}" for value in values if value not in tried]
        self.assertEqual(missing, [])
