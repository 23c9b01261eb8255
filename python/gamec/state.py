"""A game in play."""

from __future__ import annotations

import enum
import json
from typing import TYPE_CHECKING, Any, Final, NamedTuple, SupportsIndex

from gamec import _native
from gamec._analysis import Analysis, Strength
from gamec._arguments import action_number, seed_or_any, text, thread_count
from gamec.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from gamec.game import Game


class _Seat(enum.IntEnum):
    """The numbers of the C API that stand for no player."""

    CHANCE = -1
    NOBODY = -2
    REFEREE = -3


class Referee(enum.Enum):
    REFEREE = "referee"


CHANCE: Final = "chance"
REFEREE: Final = Referee.REFEREE

# A player by name or number; the referee, who sees everything; or None for whoever is to move.
Viewer = str | int | Referee | None


class Piece(NamedTuple):
    owner: str | None  # None if it is neutral
    kind: str


class State(Analysis):
    """One game in play, from `Game.start`. Moves are texts, and nobody moves by themselves, not even chance.

    A state is the referee's, and `moves`, `played` and `saved` tell all. What takes a viewer keeps the rules'
    secrets from that viewer, who is by default the player to move.
    """

    def __init__(self, game: Game, native: _native.State) -> None:
        self.game = game
        self._native = native

    @property
    def player(self) -> str | None:
        """Who decides now: a player, `CHANCE`, or None once the game is over."""
        seat = self._native.decider()
        return self.game.players[seat] if seat >= 0 else CHANCE if seat == _Seat.CHANCE else None

    @property
    def over(self) -> bool:
        return self._native.decider() == _Seat.NOBODY

    @property
    def winners(self) -> list[str] | None:
        """Empty in a draw, and None while the game goes on."""
        return [self.game.players[seat] for seat in self._native.winners()] if self.over else None

    @property
    def payoffs(self) -> dict[str, int]:
        """Zeros before the end. Unless the rules name a stake: 1 for a win, -1 for a loss, 0 for a draw."""
        return dict(zip(self.game.players, self._native.payoffs(), strict=True))

    def moves(self) -> list[str]:
        return self._native.moves()

    def played(self) -> list[str]:
        return self._native.played()

    def odds(self) -> dict[str, float]:
        """The probability of each move, when chance decides."""
        if self._native.decider() != _Seat.CHANCE:
            raise InputError("there are odds only when chance is to move")
        return dict(zip(self.moves(), self._native.odds(), strict=True))

    def play(self, move: str) -> None:
        self._native.play(text("a move", move))

    def play_random(self, seed: int | None = None) -> str:
        """Plays a random move, by its odds if chance decides, and returns it. One seed gives one draw."""
        return self._native.play_random(seed_or_any(seed))

    def undo(self) -> None:
        """Takes back the last move, or the parts of an unfinished one."""
        if not self._native.undo():
            raise InputError("there is no move to take back")

    def best_move(self, strength: Strength = "normal", *, seed: int | None = None, threads: int = 1) -> str:
        """The computer's choice, from what the player to move has seen. It is not played."""
        return self._native.best_move(str(strength), seed_or_any(seed), thread_count(threads))

    def copy(self) -> State:
        return State(self.game, self._native.copy())

    def saved(self) -> str:
        """The text of a saved game, for `Game.replay` and `gamec play --load`."""
        return self._native.saved()

    def board(self, viewer: Viewer = None) -> dict[str, Piece]:
        """The top piece of each occupied cell."""
        owners = (*self.game.players, None)
        return {
            cell: Piece(owners[owner], kind) for cell, owner, kind in self._native.board(self._seat(viewer))
        }

    def variables(self, viewer: Viewer = None) -> dict[str, Any]:
        """Each `state` and pile of the rule file."""
        return dict(json.loads(self._native.variables(self._seat(viewer))))

    def scores(self, viewer: Viewer = None) -> dict[str, int]:
        """Empty unless the rules keep a score."""
        return dict(zip(self.game.players, self._native.scores(self._seat(viewer)), strict=False))

    def position(self, viewer: Viewer = None) -> str:
        """The text that `Game.start` takes. Only the referee's is whole in a game with secrets."""
        return self._native.position(self._seat(viewer))

    def notation(self, viewer: Viewer = None) -> str | None:
        """The position in the game's own notation, such as FEN, if it has one that can say it."""
        return self._native.notation(self._seat(viewer))

    def svg(self, viewer: Viewer = None) -> str:
        return self._native.svg(self._seat(viewer))

    def text(self, viewer: Viewer = None) -> str:
        """The board as a terminal shows it, and whose move it is."""
        return self._native.text(self._seat(viewer))

    def actions(self) -> list[int]:
        """The numbers of the legal actions, rising."""
        return self._native.actions(self.game._numbered)

    def action(self, move: str) -> int:
        """The action that plays a legal move, or that comes next on the way to it."""
        return self._native.action_of(self.game._numbered, text("a move", move))

    def act(self, action: SupportsIndex) -> None:
        self._native.act(self.game._numbered, action_number(action, self.game.action_count))

    def mask(self) -> NDArray[np.bool_]:
        """True for each legal action."""
        import numpy as np

        mask = np.zeros(self.game.action_count, np.bool_)
        mask[self.actions()] = True
        return mask

    def observation(self, viewer: Viewer = None) -> NDArray[np.float32]:
        """The planes, of `Game.observation_shape`. When no player is to move, it needs a viewer."""
        import numpy as np

        seat = self._seat(viewer)
        if seat is None:
            seat = self._native.decider()
            if seat < 0:
                raise InputError("no player is to move, so name a viewer")
        planes = np.empty(self.game.observation_shape, np.float32)
        self._native.observe(self.game._numbered, seat, planes)
        return planes

    def _seat(self, viewer: Viewer) -> int | None:
        if viewer is None:
            return None
        return int(_Seat.REFEREE) if viewer is REFEREE else self.game.seat(viewer)

    def _origin(self) -> _native.State:
        return self._native

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        now = "over" if self.over else f"{self.player} to move"
        return f"<gamec.State of {self.game.id}, {now}>"

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.game, *self._native.record_parts(), self._native.parts_taken())


def _restore(game: Game, position: str | None, moves: list[str], resigner: str, parts: list[int]) -> State:
    state = State(game, game._loaded.restore(position, moves, resigner))
    for action in parts:
        state.act(action)
    return state
