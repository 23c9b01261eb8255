"""Rows that race one game beside specialised C++, an engine, or another wording of its rules."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import measure
from measure import Rate, Unmeasurable
from table import Line, Settings, median_ratio, medians, per_second

WORDINGS = Path(__file__).resolve().parent / "wordings"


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
        {"Stockfish": (stockfish, 2.5), "specialised C++": (specialised, None)},
        settings,
    )


def variant_perft(game: str, depth: int, settings: Settings) -> Iterator[Line]:
    preparation = f"uci\nsetoption name UCI_Variant value {game}\nposition startpos"
    fairy = partial(measure.engine_perft, "fairy-stockfish", preparation, depth)
    return perft_lines(f"{game} perft", [game], depth, {"Fairy-Stockfish": (fairy, 5)}, settings)


def wordings(settings: Settings) -> Iterator[Line]:
    """Each file is named for the game that it says in other words."""
    for path in sorted(WORDINGS.glob("*.game")):
        if settings.games and path.stem not in settings.games:
            continue
        pairs = []
        for _ in range(settings.rounds):
            plain, ours = (settings.gamec.rate([game], settings.seconds) for game in (str(path), path.stem))
            pairs.append((plain.moves, ours.moves))
        plain_rate, our_rate = map(per_second, medians(pairs))
        work = f"moves of `{path.stem}` in plain words"
        yield Line(work, plain_rate, f"{our_rate}, the library's", median_ratio(pairs), 0.5)


def threads(settings: Settings) -> Iterator[Line]:
    for game in settings.games or ["reversi", "chess"]:
        rate = partial(settings.gamec.wall_rate, seconds=2 * settings.seconds)
        pairs = [(rate([game, "--threads", "2"]), rate([game])) for _ in range(settings.rounds)]
        two, one = map(per_second, medians(pairs))
        work = f"playouts of `{game}` on two threads, by the clock"
        yield Line(work, two, f"{one}, one thread", median_ratio(pairs), 1.8)
