"""Measures gamec beside specialised C++, Stockfish and Fairy-Stockfish, and prints a Markdown table.

Rounds alternate between the two sides of a row, and each figure is the median of its rounds. All are CPU time
on one thread, but for the rows of two threads. Use it through `./dev bench`.
"""

import argparse
import fnmatch
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import batches
import matches
import measure
from measure import Gamec, Rate, Unmeasurable

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
MOST_MEGABYTES = 150
MOVES_FOR_INTERPRETER = 200  # it would take many seconds over one whole game of Go
SLOWEST_SHOWN = 10


@dataclass(frozen=True)
class Settings:
    gamec: Gamec
    rounds: int
    seconds: float
    games: list[str]

    def library(self) -> list[str]:
        return self.games or self.gamec.library()


@dataclass(frozen=True)
class Line:
    work: str
    ours: str
    theirs: str
    ratio: float
    target: float | None = None
    at_most: bool = False

    def text(self) -> str:
        verdict = ["", ""]
        if self.target is not None:
            met = self.ratio <= self.target if self.at_most else self.ratio >= self.target
            verdict = [f"{'at most ' if self.at_most else ''}{self.target:g}", "yes" if met else "**no**"]
        ratio = f"{self.ratio:.3g}" if self.ratio < 100 else f"{self.ratio:,.0f}"
        return "| " + " | ".join([self.work, self.ours, self.theirs, ratio, *verdict]) + " |"


Row = Callable[[Settings], Iterator[Line]]


def per_second(rate: float) -> str:
    scale, prefix = (1e6, " M") if rate >= 999_500 else (1e3, " k") if rate >= 999.5 else (1, "")
    return f"{rate / scale:.3g}{prefix}/s"


def median_ratio(pairs: Sequence[tuple[float, float]]) -> float:
    return median(ours / theirs for ours, theirs in pairs)


def medians(pairs: Sequence[tuple[float, float]]) -> tuple[float, float]:
    return median(ours for ours, _ in pairs), median(theirs for _, theirs in pairs)


def require_same_game(ours: Rate, theirs: Rate) -> None:
    if abs(ours.mean_moves / theirs.mean_moves - 1) > 0.03:
        raise Unmeasurable(
            f"a game has {ours.mean_moves:.1f} moves, but the baseline's has {theirs.mean_moves}"
        )


def playouts(game: str, baseline: str, target: float, settings: Settings) -> Iterator[Line]:
    name, *arguments = baseline.split()
    pairs = []
    for _ in range(settings.rounds):
        ours = settings.gamec.rate(game.split(), settings.seconds)
        theirs = measure.baseline_rate(name, arguments, settings.seconds)
        require_same_game(ours, theirs)
        pairs.append((ours.games, theirs.games))
    our_rate, their_rate = map(per_second, medians(pairs))
    kind = "specialised C++" + (" in lanes" if name.endswith("lanes") else "")
    yield Line(f"playouts of `{game}`", our_rate, f"{their_rate}, {kind}", median_ratio(pairs), target)


def perft_lines(
    work: str,
    arguments: Sequence[str],
    depth: int,
    peers: dict[str, tuple[Callable[[], tuple[int, measure.Run]], float | None]],
    settings: Settings,
) -> Iterator[Line]:
    """Each peer has its way to count, and a target."""
    rates: dict[str, list[tuple[float, float]]] = {peer: [] for peer in peers}
    for _ in range(settings.rounds):
        leaves, ours = settings.gamec.perft(arguments, depth)
        for peer, (count, _) in peers.items():
            their_leaves, theirs = count()
            if their_leaves != leaves:
                raise Unmeasurable(f"gamec counts {leaves}, but {peer} counts {their_leaves}")
            rates[peer].append((leaves / ours.cpu_seconds, leaves / theirs.cpu_seconds))
    for peer, pairs in rates.items():
        our_rate, their_rate = map(per_second, medians(pairs))
        title = f"{work}, depth {depth}, whole process"
        yield Line(title, our_rate, f"{their_rate}, {peer}", median_ratio(pairs), peers[peer][1])


def chess_perft(name: str, fen: str, depth: int, settings: Settings) -> Iterator[Line]:
    def specialised() -> tuple[int, measure.Run]:
        done = measure.run([measure.baseline("chess_perft"), depth, fen])
        return int(done.output), done

    stockfish = partial(measure.engine_perft, "stockfish", f"position fen {fen}", depth)
    arguments = ["chess", "-D", "draws=false", "--position", fen]
    return perft_lines(
        f"chess perft, {name}",
        arguments,
        depth,
        {"Stockfish": (stockfish, 1), "specialised C++": (specialised, None)},
        settings,
    )


def xiangqi_perft(settings: Settings) -> Iterator[Line]:
    preparation = "uci\nsetoption name UCI_Variant value xiangqi\nposition startpos"
    fairy = partial(measure.engine_perft, "fairy-stockfish", preparation, 5)
    return perft_lines("xiangqi perft", ["xiangqi"], 5, {"Fairy-Stockfish": (fairy, 3)}, settings)


def interpreter(settings: Settings) -> Iterator[Line]:
    """One short round for each game."""
    lines = []
    for game in settings.library():
        ours, theirs = (
            settings.gamec.rate([game, *engine], settings.seconds / 4, MOVES_FOR_INTERPRETER).moves
            for engine in ([], ["--interpret"])
        )
        work = f"moves of `{game}`, the first {MOVES_FOR_INTERPRETER} of each game"
        line = Line(work, per_second(ours), f"{per_second(theirs)}, the interpreter", ours / theirs, 20)
        print(line.text(), file=sys.stderr)
        lines.append(line)
    lines.sort(key=lambda line: line.ratio)
    middle = median(line.ratio for line in lines)
    yield Line(
        f"moves of {len(lines)} games, the median; the least follow", "", "the interpreter", middle, 20
    )
    yield from lines[:SLOWEST_SHOWN]


def threads(settings: Settings) -> Iterator[Line]:
    for game in settings.games or ["reversi", "chess"]:
        rate = partial(settings.gamec.wall_rate, seconds=2 * settings.seconds)
        pairs = [(rate([game, "--threads", "2"]), rate([game])) for _ in range(settings.rounds)]
        two, one = map(per_second, medians(pairs))
        work = f"playouts of `{game}` on two threads, by the clock"
        yield Line(work, two, f"{one}, one thread", median_ratio(pairs), 1.8)


def first_prompt(settings: Settings) -> Iterator[Line]:
    """`play` ends at its first prompt, since there is no input."""
    compilations = []
    times: dict[str, list[float]] = {game: [] for game in settings.library()}
    for _ in range(settings.rounds):
        compilations.append(measure.compile_baseline("chess_perft").cpu_seconds)
        for game, rounds in times.items():
            rounds.append(settings.gamec.run("play", game).cpu_seconds)
    ranked = sorted((median(rounds), game) for game, rounds in times.items())
    print(", ".join(f"{game} {1000 * seconds:.0f} ms" for seconds, game in ranked), file=sys.stderr)
    compiler = median(compilations)
    theirs = f"{1000 * compiler:.0f} ms, g++ on the chess baseline"
    for rank, (seconds, game), target in (
        ("median", ranked[len(ranked) // 2], 0.1),
        ("slowest", ranked[-1], 0.5),
    ):
        work = f"source to first prompt, the {rank} of {len(ranked)} games (`{game}`)"
        yield Line(work, f"{1000 * seconds:.0f} ms", theirs, seconds / compiler, target, at_most=True)


def memory(settings: Settings) -> Iterator[Line]:
    """In `play`, the strongest opponent thinks about one move."""
    commands: dict[str, Callable[[str], measure.Run]] = {
        "bench": lambda game: settings.gamec.run("bench", game, "--seconds", 2 * settings.seconds),
        "play": lambda game: measure.run([settings.gamec.path, "play", game], ":hint strong\n"),
    }
    games = settings.games or ["connect-four", "chess", "omino-go"]
    for name, command in commands.items():
        peak, game = max((command(game).megabytes, game) for game in games)
        work = f"peak memory of `{name}`, the most of {len(games)} games (`{game}`)"
        yield Line(work, f"{peak:.0f} MB", f"{MOST_MEGABYTES} MB", peak / MOST_MEGABYTES, 1, at_most=True)


def contest(name: str, settings: Settings) -> Iterator[Line]:
    return (Line(*result) for result in matches.ROWS[name](settings.gamec, settings.games))


ROWS: dict[str, Row] = {
    "reversi": partial(playouts, "reversi", "reversi_lanes", 0.7),
    "breakthrough": partial(playouts, "breakthrough", "breakthrough_lanes", 0.7),
    "connect-four": partial(playouts, "connect-four", "connect_four", 1),
    "zhexing": partial(playouts, "zhexing", "zhexing", 1),
    "scalar-reversi": partial(playouts, "reversi --lanes 1", "reversi", 0.7),
    "scalar-breakthrough": partial(playouts, "breakthrough --lanes 1", "breakthrough", 0.7),
    "scalar-connect-four": partial(playouts, "connect-four --lanes 1", "connect_four", 0.7),
    "go-9": partial(playouts, "go -D size=9", "go 9", 0.7),
    "go-19": partial(playouts, "go -D size=19", "go 19", 0.7),
    "chess-start": partial(chess_perft, "start", START, 7),
    "chess-kiwipete": partial(chess_perft, "Kiwipete", KIWIPETE, 5),
    "xiangqi": xiangqi_perft,
    "interpreter": interpreter,
    "threads": threads,
    "first-prompt": first_prompt,
    "memory": memory,
    **{name: partial(contest, name) for name in matches.ROWS},
    **batches.rows(Line),
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="./dev bench", description=__doc__, epilog="Rows: " + ", ".join(ROWS)
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a row's name, or a pattern such as 'go-*'")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=1, help="of playouts, for each side in each round")
    parser.add_argument("--game", action="append", default=[], help="for the last four rows; may be repeated")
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
