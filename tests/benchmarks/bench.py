"""Measures gamec beside specialised C++, Stockfish and Fairy-Stockfish, and prints a Markdown table.

Rounds alternate between the two sides of a row, and each figure is the median of its rounds. All are CPU time
on one thread, but for the rows of two threads. Use it through `./dev bench`.
"""

import argparse
import fnmatch
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import batches
import library
import matches
import measure
import races
from measure import Gamec, Unmeasurable
from table import Line, Row, Settings

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
# Positions 2 and 6 of the Chess Programming Wiki's "Perft Results".
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
EDWARDS = "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"


def contest(name: str, settings: Settings) -> Iterator[Line]:
    return matches.ROWS[name](settings.gamec, settings.games)


ROWS: dict[str, Row] = {
    "wordings": races.wordings,
    "reversi": partial(races.playouts, "reversi", "reversi_lanes", 0.85),
    "breakthrough": partial(races.playouts, "breakthrough", "breakthrough_lanes", 0.85),
    "connect-four": partial(races.playouts, "connect-four", "connect_four", 2.5),
    "zhexing": partial(races.playouts, "zhexing", "zhexing", 3),
    "scalar-reversi": partial(races.playouts, "reversi --lanes 1", "reversi", 0.7),
    "scalar-breakthrough": partial(races.playouts, "breakthrough --lanes 1", "breakthrough", 0.7),
    "scalar-connect-four": partial(races.playouts, "connect-four --lanes 1", "connect_four", 0.7),
    "go-9": partial(races.playouts, "go -D size=9", "go 9", 1.5),
    "go-19": partial(races.playouts, "go -D size=19", "go 19", 0.7),
    "chess-start": partial(races.chess_perft, "start", START, 7),
    "chess-kiwipete": partial(races.chess_perft, "Kiwipete", KIWIPETE, 6),
    "chess-edwards": partial(races.chess_perft, "Edwards's position", EDWARDS, 6),
    "perft-shogi": partial(races.variant_perft, "shogi", 5),
    "perft-crazyhouse": partial(races.variant_perft, "crazyhouse", 6),
    "perft-capablanca": partial(races.variant_perft, "capablanca", 6),
    "perft-xiangqi": partial(races.variant_perft, "xiangqi", 5),
    "threads": races.threads,
    "floor": library.floor,
    "interpreter": library.interpreter,
    "first-prompt": library.first_prompt,
    "first-game": library.first_game,
    "memory": library.memory,
    **{name: partial(contest, name) for name in matches.ROWS},
    **batches.ROWS,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="./dev bench", description=__doc__, epilog="Rows: " + ", ".join(ROWS)
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a row's name, or a pattern such as 'go-*'")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=1, help="of playouts, for each side in each round")
    parser.add_argument(
        "--game", action="append", default=[], help="for the rows of many games; may be repeated"
    )
    parser.add_argument("--gamec", type=Path, default=measure.ROOT / "build" / "gamec")
    arguments = parser.parse_args()
    if arguments.rounds < 1 or not arguments.seconds >= 0.01:
        parser.error("there must be at least one round, of at least 0.01 seconds")
    names = []
    for pattern in arguments.rows or ["*"]:
        names += fnmatch.filter(ROWS, pattern) or parser.error(f"{pattern} is none of {', '.join(ROWS)}")
    settings = Settings(Gamec(arguments.gamec), arguments.rounds, arguments.seconds, arguments.game)

    print(f"{measure.hardware()}. Rounds: {settings.rounds}.\n")
    print("| work | gamec | beside | ratio | target | met |\n" + "| --- " * 6 + "|", flush=True)
    status = 0
    for name in dict.fromkeys(names):
        try:
            for line in ROWS[name](settings):
                print(line.text(), flush=True)
        except Unmeasurable as reason:
            print(f"| {name} | not measured | | | | |", flush=True)
            print(f"{name}: {reason}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
