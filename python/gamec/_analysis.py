"""The long calls, which a game runs from its start and a state from where it is."""

import json
from abc import ABC, abstractmethod
from typing import Any

from gamec import _native
from gamec._arguments import seed_or_any, thread_count, whole
from gamec.errors import InputError

DEEPEST = 1000
MOST_GAMES = 10**9

# A name such as "normal", a number of playouts, or a time such as "0.1s".
Strength = str | int


def _series(games: int | None, max_moves: int, seed: int | None, threads: int) -> tuple[int, int, int, int]:
    count = 0 if games is None else whole("games", games, 1, MOST_GAMES)
    return count, whole("max_moves", max_moves, 1, 1_000_000), seed_or_any(seed), thread_count(threads)


class Analysis(ABC):
    """Each call lets other threads run, and stops at Ctrl-C. A dict is the JSON of the command named."""

    @abstractmethod
    def _origin(self) -> _native.State: ...

    def perft(self, depth: int, *, threads: int = 1) -> int:
        """The number of sequences of exactly `depth` moves."""
        return self._origin().perft(whole("depth", depth, 0, DEEPEST), thread_count(threads))

    def solve(
        self,
        *,
        seconds: float = 60,
        megabytes: int = 1024,
        depth: int | None = None,
        every_opening: bool = False,
        threads: int = 1,
    ) -> dict[str, Any]:
        """The result of best play, as `gamec solve`. It is "unknown" if the seconds run out first."""
        if not seconds > 0:
            raise InputError(f"seconds must be above 0, not {seconds}")
        memory = whole("megabytes", megabytes, 1, 1 << 24)
        moves = 0 if depth is None else whole("depth", depth, 1, DEEPEST)
        return dict(
            json.loads(
                self._origin().solve(
                    min(seconds, 1e9), memory, moves, bool(every_opening), thread_count(threads)
                )
            )
        )

    def playouts(
        self, games: int, *, seed: int | None = None, max_moves: int = 100_000, threads: int = 1
    ) -> dict[str, Any]:
        """The tally of games of uniformly random moves, as `gamec bench`."""
        count = whole("games", games, 1, 1 << 56)
        longest = whole("max_moves", max_moves, 1, 10_000_000)
        return dict(
            json.loads(self._origin().playouts(count, longest, seed_or_any(seed), thread_count(threads)))
        )

    def analyze(
        self,
        strength: Strength = "casual",
        *,
        games: int | None = None,
        seed: int | None = None,
        max_moves: int = 5000,
        threads: int = 1,
    ) -> dict[str, Any]:
        """Who wins, how and how soon, from random play up to this strength, as `gamec analyze`."""
        return dict(
            json.loads(self._origin().analyze(str(strength), *_series(games, max_moves, seed, threads)))
        )

    def match(
        self,
        challenger: Strength,
        defender: Strength,
        *,
        games: int = 100,
        seed: int | None = None,
        max_moves: int = 5000,
        threads: int = 1,
    ) -> dict[str, Any]:
        """One strength against another, as `gamec match`. The challenger takes each seat in turn."""
        series = _series(games, max_moves, seed, threads)
        return dict(json.loads(self._origin().contest(str(challenger), str(defender), *series)))
