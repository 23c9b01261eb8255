"""Batches from Python, with masks and observations, beside the moves of `bench --lanes 1`."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import measure
from table import Line, Settings

GAMES = {"reversi": ["reversi"], "go-9": ["go", "size=9"], "chess": ["chess"]}
TARGET = 0.2
LOOP = Path(__file__).with_name("batch_loop.py")


def steps(game: list[str], settings: Settings) -> Iterator[Line]:
    """GAMEC_PYTHON may name a Python that has the wheel."""
    python = (
        [os.environ["GAMEC_PYTHON"]] if "GAMEC_PYTHON" in os.environ else [measure.ROOT / "dev", "python"]
    )
    arguments = [game[0], *(f"-D{option}" for option in game[1:]), "--lanes", "1"]
    moves, rates = [], []
    for _ in range(settings.rounds):
        moves.append(settings.gamec.rate(arguments, settings.seconds).moves)
        rates.append(list(map(float, measure.run([*python, LOOP, settings.seconds, *game]).output.split())))
    theirs = f"{median(moves) / 1e6:.3g} M/s, `bench --lanes 1`"
    for column, (work, target) in enumerate([("", TARGET), (", with `random_actions`", None)]):
        ours = [rate[column] for rate in rates]
        ratio = median(one / other for one, other in zip(ours, moves, strict=True))
        yield Line(
            f"steps of 256 games of `{' '.join(game)}`{work}",
            f"{median(ours) / 1e6:.3g} M/s",
            theirs,
            ratio,
            target,
        )


ROWS = {f"batch-{name}": partial(steps, game) for name, game in GAMES.items()}
