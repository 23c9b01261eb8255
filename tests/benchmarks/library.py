"""Rows that hold every game of the library to one bound. Each prints all its figures as it goes."""

import sys
from collections.abc import Callable, Iterable, Iterator
from statistics import median

import measure
from table import Line, Settings, per_second

MOST_MEGABYTES = 200
MOVES_FOR_INTERPRETER = 200  # it would take many seconds over one whole game of Go
WORST_SHOWN = 5


def summary(work: str, lines: Iterable[Line]) -> Iterator[Line]:
    """The median, and the worst."""
    ranked = []
    for line in lines:
        print(line.text(), file=sys.stderr)
        ranked.append(line)
    ranked.sort(key=lambda line: line.ratio, reverse=ranked[0].at_most)
    middle = ranked[len(ranked) // 2]
    title = f"{work}, the median of {len(ranked)} games ({middle.work}); the worst follow"
    yield Line(title, middle.ours, middle.theirs, middle.ratio, middle.target, middle.at_most)
    yield from ranked[:WORST_SHOWN]


def interpreter(settings: Settings) -> Iterator[Line]:
    def line(game: str) -> Line:
        ours, theirs = (
            settings.gamec.rate([game, *engine], settings.seconds / 4, MOVES_FOR_INTERPRETER).moves
            for engine in ([], ["--interpret"])
        )
        return Line(
            f"`{game}`", per_second(ours), f"{per_second(theirs)}, the interpreter", ours / theirs, 20
        )

    return summary(f"the first {MOVES_FOR_INTERPRETER} moves of each game", map(line, settings.library()))


def floor(settings: Settings) -> Iterator[Line]:
    reversi = median(
        measure.baseline_rate("reversi", [], settings.seconds).moves for _ in range(settings.rounds)
    )

    def line(game: str) -> Line:
        ours = settings.gamec.rate([game], settings.seconds / 4).moves
        return Line(
            f"`{game}`", per_second(ours), f"{per_second(reversi)}, specialised reversi", ours / reversi, 0.01
        )

    return summary("moves in random games", map(line, settings.library()))


def beside_compiler(work: str, command: list[str], settings: Settings) -> Iterator[Line]:
    compiler = median(measure.compile_baseline("chess_perft").cpu_seconds for _ in range(settings.rounds))
    theirs = f"{1000 * compiler:.0f} ms, g++ on the chess baseline"

    def line(game: str) -> Line:
        seconds = median(settings.gamec.run(*command, game).cpu_seconds for _ in range(settings.rounds))
        return Line(f"`{game}`", f"{1000 * seconds:.0f} ms", theirs, seconds / compiler, 0.5, at_most=True)

    return summary(work, map(line, settings.library()))


def first_prompt(settings: Settings) -> Iterator[Line]:
    """`play` ends at its first prompt, since there is no input."""
    return beside_compiler("from source to the first prompt", ["play"], settings)


def first_game(settings: Settings) -> Iterator[Line]:
    command = ["bench", "--playouts", "1", "--seed", "1"]
    return beside_compiler("from source to the end of the first random game", command, settings)


def memory(settings: Settings) -> Iterator[Line]:
    """In `play`, the strongest opponent studies the game and thinks about one move."""
    commands: dict[str, Callable[[str], measure.Run]] = {
        "bench": lambda game: settings.gamec.run("bench", game, "--seconds", 2 * settings.seconds),
        "play": lambda game: measure.run([settings.gamec.path, "play", game], ":hint strong\n"),
    }
    games = settings.games or ["backgammon", "chess", "omino-go", "shogi"]
    for name, command in commands.items():
        peak, game = max((command(game).megabytes, game) for game in games)
        work = f"peak memory of `{name}`, the most of {len(games)} games (`{game}`)"
        yield Line(work, f"{peak:.0f} MB", f"{MOST_MEGABYTES} MB", peak / MOST_MEGABYTES, 1, at_most=True)
