"""Many games, stepped by one call. numpy is imported only when a batch is made."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from gamec import _native
from gamec._arguments import seed_or_any, whole
from gamec.errors import InputError
from gamec.state import State, _restore

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from gamec.game import Game

MOST_GAMES = 1 << 20
CACHE_LINE = 64


def _array(name: str, shape: tuple[int, ...], dtype: str, given: NDArray[Any] | None = None) -> NDArray[Any]:
    """The caller's array if it can be filled in place, or else a new one that starts on a cache line."""
    import numpy as np

    if given is None:
        size = math.prod(shape) * np.dtype(dtype).itemsize
        memory = np.zeros(size + CACHE_LINE, np.uint8)
        return memory[-memory.ctypes.data % CACHE_LINE :][:size].view(dtype).reshape(shape)
    if not isinstance(given, np.ndarray):
        raise TypeError(f"{name} must be a numpy array, not a {type(given).__name__}")
    if given.shape != shape or given.dtype != dtype:
        raise InputError(f"{name} must be {dtype} of shape {shape}, not {given.dtype} of shape {given.shape}")
    if not given.flags.carray:
        raise InputError(f"{name} must be writable, aligned and contiguous in C order")
    return given


class Batch:
    """Games that are stepped together, from `Game.batch`. Chance is played for, and a game that ends starts again.

    The first index of each array is the game. Each step writes into the same arrays, so copy what you keep.
    """

    def __init__(
        self,
        game: Game,
        count: int,
        *,
        seed: int | None = None,
        masks: NDArray[np.bool_] | None = None,
        observations: NDArray[np.float32] | None = None,
    ) -> None:
        import numpy as np

        count, seed = whole("count", count, 1, MOST_GAMES), seed_or_any(seed)
        self.game = game
        self._players = _array("players", (count,), "int32")
        self._finished = _array("finished", (count,), "bool")
        self._rewards = _array("rewards", (count, len(game.players)), "float32")
        self._masks = _array("masks", (count, game.action_count), "bool", masks)
        planes = _array("observations", (count, *game.observation_shape), "float32", observations)
        if np.may_share_memory(self._masks, planes):
            raise InputError("masks and observations must not overlap")
        is_private = masks is None and observations is None
        self._native = _native.Batch(
            game._numbered, self._players, self._finished, self._rewards, self._masks, planes, is_private
        )
        self._observations = planes
        if observations is None:
            # A step writes only what has changed. Masks stay writable, since numpy's argmax copies what is not.
            self._observations = planes.view()
            self._observations.flags.writeable = False
        self._native.reset(seed)

    @property
    def players(self) -> NDArray[np.int32]:
        """The number of the player who is to act."""
        return self._players

    @property
    def masks(self) -> NDArray[np.bool_]:
        """True for each of that player's legal actions."""
        return self._masks

    @property
    def observations(self) -> NDArray[np.float32]:
        """What that player sees."""
        return self._observations

    @property
    def finished(self) -> NDArray[np.bool_]:
        """True if the game ended in the last step. Then the three arrays above are of the next game."""
        return self._finished

    @property
    def rewards(self) -> NDArray[np.float32]:
        """Each player's payoff in the game that has just ended, or zeros."""
        return self._rewards

    def reset(self, seed: int | None = None) -> None:
        """Starts every game again. Without a seed, chance goes on from where it was."""
        self._native.reset(None if seed is None else seed_or_any(seed))

    def step(self, actions: ArrayLike) -> None:
        """Takes one action in each game. If any is illegal, no game changes; after a `Fault`, reset."""
        import numpy as np

        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {array.dtype}")
        if array.shape != self._players.shape:
            raise InputError(f"actions must have the shape {self._players.shape}, not {array.shape}")
        self._native.step(np.ascontiguousarray(array, np.int64))

    def random_actions(self) -> NDArray[np.int64]:
        """For each game, the action towards a uniformly random legal move. The batch's seed repeats them."""
        import numpy as np

        actions = np.empty(len(self), np.int64)
        self._native.write_random_actions(actions)
        return actions

    def state(self, index: int) -> State:
        """A copy of one game's position, to draw or to search."""
        position, parts, _ = self._native.saved(whole("index", index, 0, len(self) - 1))
        return _restore(self.game, position, [], "", parts)

    def __len__(self) -> int:
        return len(self._players)

    def __repr__(self) -> str:
        return f"<gamec.Batch of {len(self)} games of {self.game.id}>"

    def __reduce__(self) -> tuple[Any, ...]:
        games = [self._native.saved(index) for index in range(len(self))]
        return Batch, (self.game, len(self)), (games, self._native.choices(), self._finished, self._rewards)

    def __setstate__(self, pickled: tuple[Any, ...]) -> None:
        games, choices, self._finished[:], self._rewards[:] = pickled
        self._native.restore(games, choices)
