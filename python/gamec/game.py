"""Loading games, and what a game knows about itself."""

from __future__ import annotations

import functools
import json
import os
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex

from gamec import _native
from gamec._analysis import Analysis
from gamec._arguments import action_number, text, whole
from gamec.batch import Batch
from gamec.errors import Diagnostic, InputError, read_diagnostics
from gamec.state import State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Option = int | bool | str
ActionStyle = Literal["auto", "whole", "parts"]
Pairs = tuple[tuple[str, str], ...]


class Plane(NamedTuple):
    """One plane of an observation, and the range of its values at the board's cells."""

    name: str
    minimum: int
    maximum: int


class _Recipe(NamedTuple):
    """All that another process needs to compile the same game."""

    name: str
    options: Pairs
    texts: Pairs  # of the rule files outside the library, by path

    def compile(self) -> _native.Loaded:
        return _native.Loaded.load(self.name, self.options, dict(self.texts))


class Game(Analysis):
    """Compiled rules with their options, from `load` or `loads`. It never changes, so threads may share it."""

    def __init__(
        self, recipe: _Recipe, loaded: _native.Loaded, style: ActionStyle = "auto", allow_leaks: bool = False
    ) -> None:
        self._recipe = recipe
        self._loaded = loaded
        self._style = style
        self._allows_leaks = allow_leaks
        about = self.about
        self.id: str = about["id"]
        self.players: tuple[str, ...] = tuple(about["players"])
        self.cells: tuple[str, ...] = tuple(about["cells"])
        self.pieces: tuple[str, ...] = tuple(about["pieces"])
        self.has_chance: bool = loaded.has_chance()
        self.has_secrets: bool = loaded.has_secrets()

    @property
    def about(self) -> dict[str, Any]:
        """Its names, descriptions, sources and options, as `gamec show --json`."""
        return dict(json.loads(self._loaded.about()))

    @property
    def options(self) -> dict[str, Option]:
        """The value of every option, given or not."""
        return {option["name"]: _read_option(option["value"]) for option in self.about["options"]}

    @property
    def warnings(self) -> list[Diagnostic]:
        return read_diagnostics(self._loaded.warnings())

    def start(self, position: str | None = None) -> State:
        """A new game from the usual start, or from a position's text, such as a FEN."""
        return State(self, self._loaded.start(None if position is None else text("position", position)))

    def replay(self, saved: str) -> State:
        """The end of a saved game, from its text."""
        return State(self, self._loaded.read_saved(text("a saved game", saved).removeprefix("\ufeff")))

    def with_actions(self, style: ActionStyle = "auto", *, allow_leaks: bool = False) -> Game:
        """The same game, whose actions are whole moves or parts of moves.

        Rules in which a move's legality tells a secret give no masks, unless `allow_leaks` is true.
        """
        if style not in ("auto", "whole", "parts"):
            raise InputError(f'style must be "auto", "whole" or "parts", not {style!r}')
        return Game(self._recipe, self._loaded, style, allow_leaks)

    @functools.cached_property
    def action_count(self) -> int:
        return self._numbered.action_count()

    @property
    def actions_in_parts(self) -> bool:
        """Whether an action is one cell or word of a move, and not a whole move."""
        return self._numbered.in_parts()

    def action_text(self, action: SupportsIndex) -> str:
        return self._numbered.action_text(action_number(action, self.action_count))

    @property
    def planes(self) -> list[Plane]:
        return [Plane(*plane) for plane in self._numbered.planes()]

    @functools.cached_property
    def observation_shape(self) -> tuple[int, int, int]:
        """Planes, rows and columns."""
        return self._numbered.shape()

    def batch(
        self,
        count: int,
        *,
        seed: int | None = None,
        masks: NDArray[np.bool_] | None = None,
        observations: NDArray[np.float32] | None = None,
    ) -> Batch:
        """So many games, to be stepped together. It fills arrays of its own, unless you give some."""
        return Batch(self, count, seed=seed, masks=masks, observations=observations)

    def seat(self, player: str | int) -> int:
        """The number of a player who is given by name or by number."""
        if not isinstance(player, str):
            return whole("a player's number", player, 0, len(self.players) - 1)
        if player not in self.players:
            raise InputError(f"there is no player {player!r}; there are {', '.join(self.players)}")
        return self.players.index(player)

    @functools.cached_property
    def _numbered(self) -> _native.Numbered:
        if self.has_secrets and not self._allows_leaks:
            self._loaded.refuse_telling_moves()
        return _native.Numbered(self._loaded, self._style)

    def _origin(self) -> _native.State:
        return self._loaded.start(None)

    def _repr_svg_(self) -> str:
        return self.start().svg()

    def __repr__(self) -> str:
        return f"<gamec.Game {' '.join([self.id, *map('='.join, self._recipe.options)])}>"

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (*self._recipe, self._style, self._allows_leaks)


# A worker is sent the same game with every task, and compiles it once.
@functools.lru_cache(maxsize=16)
def _unpickle(name: str, options: Pairs, texts: Pairs, style: ActionStyle, allow_leaks: bool) -> Game:
    recipe = _Recipe(name, options, texts)
    return Game(recipe, recipe.compile(), style, allow_leaks)


def _read_option(value: str) -> Option:
    if value in ("true", "false"):
        return value == "true"
    return int(value) if value.removeprefix("-").isdecimal() else value


def _write_option(name: str, value: Option) -> str:
    if not isinstance(value, SupportsIndex | str):
        raise TypeError(f"the option {name} must be a whole number, a bool or a str, not {value!r}")
    return str(value).lower() if isinstance(value, bool) else text(name, str(value))


def _compile(name: str, options: dict[str, Option], texts: Pairs) -> Game:
    recipe = _Recipe(name, tuple((key, _write_option(key, value)) for key, value in options.items()), texts)
    loaded = recipe.compile()
    return Game(recipe._replace(texts=tuple(loaded.own_texts().items())), loaded)


def load(game: str | os.PathLike[str], /, **options: Option) -> Game:
    """A library game by its id or another of its names, or the rule file at a path."""
    name = game if isinstance(game, str) else os.path.join(os.curdir, game)
    return _compile(text("the game's name", name), options, ())


def loads(rules: str, /, **options: Option) -> Game:
    """A game from the text of its rules, which may extend or use those of the library."""
    return _compile("<string>", options, (("<string>", text("rules", rules)),))


def games() -> list[str]:
    """The ids of the library's games."""
    return [game["id"] for game in json.loads(_native.library_games())]
