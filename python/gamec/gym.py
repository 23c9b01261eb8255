"""A Gymnasium environment: one seat of a game, against opponents that it plays for.

Importing this registers it as `gamec/Game-v0`.
"""

from collections.abc import Callable
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from gamec import _episode, _native
from gamec._analysis import Strength
from gamec._arguments import action_number
from gamec.errors import IllegalMove, InputError
from gamec.game import Option
from gamec.state import State

Observation = NDArray[np.float32]

# From what a player sees, and the mask of that player's legal actions, to an action.
Policy = Callable[[Observation, NDArray[np.bool_]], SupportsIndex]

MOST_DEALS = 1000


class LegalActions(gymnasium.spaces.Discrete[np.int64]):
    """Every action of a game, but a sample is one of those that are legal now."""

    legal: NDArray[np.int8] | None = None
    latest_sample: np.int64 | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if mask is not None or probability is not None:
            return super().sample(mask, probability)
        self.latest_sample = super().sample(self.legal)
        return self.latest_sample


class GameEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The agent is `player`. Chance and the other seats move within `reset` and `step`.

    `opponent` is a strength, or a policy such as an earlier copy of the agent. The reward is the agent's
    payoff, at the end. An illegal action raises, unless `illegal_reward` is given: then it ends the episode.
    """

    metadata = _episode.METADATA
    action_space: LegalActions

    def __init__(
        self,
        game: _episode.Named,
        *,
        player: str | int = 0,
        opponent: Strength | Policy = "random",
        illegal_reward: float | None = None,
        render_mode: str | None = None,
        **options: Option,
    ) -> None:
        self.game = _episode.game_of(game, options)
        self.player = self.game.players[self.game.seat(player)]
        self.opponent = opponent
        self.illegal_reward = None if illegal_reward is None else float(illegal_reward)
        self.render_mode = _episode.checked_render_mode(render_mode)
        self.observation_space = _episode.space_of_planes(self.game)
        self.action_space = LegalActions(self.game.action_count)
        self._state: State | None = None
        self._is_forfeit = False
        if not callable(opponent):
            _native.check_strength(str(opponent))

    @property
    def game_state(self) -> State:
        """The referee's state, secrets and all. Each step replaces it."""
        if self._state is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._state

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"position": text}` starts from that position."""
        start = self.game.start((options or {}).get("position"))
        super().reset(seed=seed)
        for _ in range(MOST_DEALS):
            state = start.copy()
            self._play_for_others(state)
            if not state.over:
                return self._go_to(state)
        raise InputError(f"the game ends before {self.player} can act")

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        state = self.game_state.copy()  # so that a failure, or Ctrl-C, changes nothing
        if state.over or self._is_forfeit:
            raise IllegalMove("the episode is over; call reset()")
        number = action_number(action, self.game.action_count)
        if number not in (legal := state.actions()):
            if action is self.action_space.latest_sample:
                # Gymnasium promises that a sample can be played, even after a reset.
                number = int(self.np_random.choice(legal))
            elif self.illegal_reward is not None:
                observation, info = self._go_to(state, is_forfeit=True)
                return observation, self.illegal_reward, True, False, info
        state.act(number)
        self._play_for_others(state)
        observation, info = self._go_to(state)
        return observation, float(state.payoffs[self.player]), state.over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action, under the name that Stable-Baselines3 asks for."""
        return self.game_state.mask() & (not self._is_forfeit)

    def render(self) -> Any:
        return self.game_state.text(self.player) if self.render_mode == "ansi" else None

    def _repr_svg_(self) -> str | None:
        return self._state.svg(self.player) if self._state else None

    def _play_for_others(self, state: State) -> None:
        _episode.play_chance(state, self.np_random)
        while not state.over and state.player != self.player:
            if callable(self.opponent):
                state.act(self.opponent(state.observation(), state.mask()))
            elif self.opponent == "random":
                state.play_random(_episode.draw_seed(self.np_random))
            else:
                state.play(state.best_move(self.opponent, seed=_episode.draw_seed(self.np_random)))
            _episode.play_chance(state, self.np_random)

    def _go_to(self, state: State, is_forfeit: bool = False) -> tuple[Observation, dict[str, Any]]:
        observation = state.observation(self.player)
        self._state, self._is_forfeit = state, is_forfeit
        self.action_space.legal = self.action_masks().view(np.int8)
        return observation, {"action_mask": self.action_space.legal.copy()}


gymnasium.register("gamec/Game-v0", entry_point="gamec.gym:GameEnv")
