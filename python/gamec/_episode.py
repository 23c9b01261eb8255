"""What the two kinds of environment share."""

import os
from typing import Any

import numpy as np
from gymnasium import spaces

from gamec.errors import Fault, InputError
from gamec.game import Game, Option, load
from gamec.state import CHANCE, State

METADATA: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}
LONGEST_RUN_OF_CHANCE = 1_000_000

Named = Game | str | os.PathLike[str]


def game_of(game: Named, options: dict[str, Option]) -> Game:
    if not isinstance(game, Game):
        return load(game, **options)
    if options:
        raise InputError(f"a loaded game takes no more options, such as {next(iter(options))}")
    return game


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise InputError(f'render_mode must be "ansi" or None, not {mode!r}')
    return mode


def space_of_planes(game: Game) -> spaces.Box:
    """A place that is no cell is 0, whatever the range of its plane."""
    low, high = (np.empty(game.observation_shape, np.float32) for _ in range(2))
    for index, plane in enumerate(game.planes):
        low[index], high[index] = min(plane.minimum, 0), max(plane.maximum, 1)
    return spaces.Box(low, high)


def draw_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**63))


def play_chance(state: State, random: np.random.Generator) -> None:
    for _ in range(LONGEST_RUN_OF_CHANCE):
        if state.player != CHANCE:
            return
        state.play_random(draw_seed(random))
    raise Fault("chance has made a million moves in a row")
