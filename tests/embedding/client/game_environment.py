"""The tests' way to a built library, through ctypes. Release 0.1 gave it to users, so it must go on working."""

import ctypes
import random
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_float, c_int, c_int32, c_int64, c_size_t, c_uint8, c_uint64, c_void_p
from pathlib import Path
from typing import Any, NamedTuple

API_VERSION = 1
REFEREE = -3


class Info(ctypes.Structure):
    """The front of PREFIX_info."""

    _fields_ = [
        ("api_version", c_int32),
        ("player_count", c_int32),
        ("piece_count", c_int32),
        ("cell_count", c_int32),
        ("plane_count", c_int32),
        ("row_count", c_int32),
        ("column_count", c_int32),
        ("action_count", c_int32),
        ("actions_in_parts", c_int32),
        ("move_size", c_int32),
        ("has_chance", c_int32),
        ("has_scores", c_int32),
        ("has_secrets", c_int32),
        ("id", c_char_p),
        ("players", POINTER(c_char_p)),
    ]


class Batch(ctypes.Structure):
    _fields_ = [("count", c_size_t)] + [
        (name, c_void_p)
        for name in ("states", "random", "players", "finished", "rewards", "masks", "observations")
    ]


# For each function: its result, then its arguments.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "missing_cpu_feature": (c_char_p,),
    "describe": (POINTER(Info),),
    "status_text": (c_char_p, c_int64),
    "new": (c_void_p,),
    "free": (None, c_void_p),
    "reset": (c_int, c_void_p),
    "player": (c_int32, c_void_p),
    "is_over": (c_int, c_void_p),
    "rewards": (c_int, c_void_p, c_void_p),
    "play_chance": (c_int64, c_void_p, c_void_p),
    "position_text": (c_int64, c_void_p, c_int32, c_void_p, c_size_t),
    "playouts": (c_int, c_void_p, c_uint64, c_uint64, c_uint64, c_uint64, c_void_p),
    "perft": (c_int64, c_void_p, c_int32),
    "legal_actions": (c_int64, c_void_p, c_void_p),
    "action_text": (c_int64, c_int32, c_void_p, c_size_t),
    "act": (c_int, c_void_p, c_int32),
    "observe": (c_int, c_void_p, c_int32, c_void_p),
    "batch_reset": (c_int, POINTER(Batch)),
    "batch_step": (c_int, POINTER(Batch), c_void_p),
}


class GameError(Exception):
    pass


class Game:
    """A built library. The prefix is taken from the file's name unless it is given."""

    def __init__(self, path: str | Path, prefix: str | None = None) -> None:
        prefix = prefix or Path(path).stem.removeprefix("lib").replace("-", "_")
        library = ctypes.CDLL(str(Path(path).resolve()))
        self.functions = {name: library[f"{prefix}_{name}"] for name in SIGNATURES}
        for name, (result, *arguments) in SIGNATURES.items():
            self.functions[name].restype = result
            self.functions[name].argtypes = arguments
        if missing := self.call("missing_cpu_feature"):
            raise GameError(f"{path} was built for a CPU with {missing.decode()}, which this one lacks")
        info = self.call("describe").contents
        if info.api_version != API_VERSION:
            raise GameError(f"{path} has version {info.api_version} of the API, not {API_VERSION}")
        self.players: list[str] = [name.decode() for name in info.players[: info.player_count]]
        self.action_count: int = info.action_count
        self.observation_shape: tuple[int, int, int] = (info.plane_count, info.row_count, info.column_count)

    def call(self, name: str, *arguments: Any) -> Any:
        """Raises GameError for a negative status."""
        result = self.functions[name](*arguments)
        if isinstance(result, int) and result < 0 and name != "player":
            raise GameError(self.functions["status_text"](result).decode())
        return result

    def text(self, name: str, *arguments: Any) -> str:
        buffer = ctypes.create_string_buffer(self.call(name, *arguments, None, 0) + 1)
        self.call(name, *arguments, buffer, len(buffer))
        return buffer.value.decode()

    def checked_action(self, action: int) -> int:
        """ctypes would cut a large number down to 32 bits, and so to another action."""
        if not 0 <= action < self.action_count:
            raise GameError(f"there is no action {action}")
        return int(action)


class State:
    """Owns one game in play. ctypes takes it as an argument."""

    def __init__(self, game: Game) -> None:
        self._free = game.functions["free"]
        self.address = game.call("new")
        self._as_parameter_ = c_void_p(self.address)
        if not self.address:
            raise MemoryError

    def __del__(self) -> None:
        self._free(self.address)


class Array:
    """New memory for the library to write, and a view of it with its shape."""

    def __init__(self, element: Any, *shape: int) -> None:
        size = 1
        for length in shape:
            size *= length
        self._as_parameter_ = (element * size)()
        self.address = ctypes.addressof(self._as_parameter_)
        self.view: memoryview = memoryview(self._as_parameter_).cast("B").cast(element._type_, shape)


class Environment:
    """One game, in the manner of Gymnasium. The players act in turn: info["player"] says who is next.

    Chance is played for. The reward of a step is for the player who acted; info["rewards"] has everyone's.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._state = State(game)
        self._random = c_uint64(random.getrandbits(64))
        self._viewer = 0

    def reset(self, *, seed: int | None = None) -> tuple[memoryview, dict[str, Any]]:
        if seed is not None:
            self._random.value = seed
        self.game.call("reset", self._state)
        return self._look()

    def step(self, action: int) -> tuple[memoryview, float, bool, bool, dict[str, Any]]:
        """Returns observation, reward, terminated, truncated and info."""
        actor = self._viewer
        self.game.call("act", self._state, self.game.checked_action(action))
        observation, info = self._look()
        return observation, info["rewards"][actor], info["player"] is None, False, info

    def render(self) -> str:
        return self.game.text("position_text", self._state, self._viewer)

    def _look(self) -> tuple[memoryview, dict[str, Any]]:
        game, state = self.game, self._state
        game.call("play_chance", state, ctypes.byref(self._random))
        player = None if game.call("is_over", state) else game.call("player", state)
        self._viewer = self._viewer if player is None else player
        observation = Array(c_float, *game.observation_shape)
        mask, rewards = Array(c_uint8, game.action_count), Array(c_float, len(game.players))
        game.call("observe", state, self._viewer, observation)
        game.call("legal_actions", state, mask)
        game.call("rewards", state, rewards)
        return observation.view, {
            "player": player,
            "action_mask": mask.view,
            "rewards": rewards.view.tolist(),
        }


class Steps(NamedTuple):
    """The first index of each is the game. The next call writes over them."""

    players: memoryview
    finished: memoryview
    rewards: memoryview
    masks: memoryview
    observations: memoryview


class VectorEnvironment:
    """Many games, stepped by one call. A game that ends starts again at once."""

    def __init__(self, game: Game, count: int) -> None:
        self.game = game
        self._states = [State(game) for _ in range(count)]
        self._addresses = (c_void_p * count)(*(state.address for state in self._states))
        self._random = (c_uint64 * count)(*(random.getrandbits(64) for _ in range(count)))
        arrays = [
            Array(c_int32, count),
            Array(c_uint8, count),
            Array(c_float, count, len(game.players)),
            Array(c_uint8, count, game.action_count),
            Array(c_float, count, *game.observation_shape),
        ]
        self._steps = Steps(*(array.view for array in arrays))
        inputs = ctypes.addressof(self._addresses), ctypes.addressof(self._random)
        self._batch = Batch(count, *inputs, *(array.address for array in arrays))

    def reset(self, *, seed: int | None = None) -> Steps:
        if seed is not None:
            seeds = random.Random(seed)
            self._random[:] = [seeds.getrandbits(64) for _ in self._states]
        self.game.call("batch_reset", self._batch)
        return self._steps

    def step(self, actions: Sequence[int]) -> Steps:
        if len(actions) != len(self._states):
            raise GameError(f"{len(self._states)} games need as many actions, not {len(actions)}")
        numbers = (c_int32 * len(actions))(*map(self.game.checked_action, actions))
        self.game.call("batch_step", self._batch, numbers)
        return self._steps
