"""An environment for several agents who act in turn, with PettingZoo's AEC interface."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from gymnasium import error, spaces
from numpy.typing import NDArray

from gamec import _episode
from gamec.errors import IllegalMove, InputError
from gamec.game import Option
from gamec.state import State

# PettingZoo is not needed, but its wrappers accept only its own class.
if TYPE_CHECKING:
    AECEnv = object
else:
    try:
        from pettingzoo import AECEnv
    except ImportError:
        AECEnv = object

Observation = dict[str, NDArray[Any]]


class TurnEnv(AECEnv):
    """Each player is an agent, and chance moves within `reset` and `step`. Rewards are the payoffs, at the end.

    An observation is a dict of "observation" and "action_mask". The mask is empty for all but the agent to act.
    """

    metadata: dict[str, Any] = {**_episode.METADATA, "name": "gamec", "is_parallelizable": False}

    def __init__(self, game: _episode.Named, *, render_mode: str | None = None, **options: Option) -> None:
        self.game = _episode.game_of(game, options)
        self.render_mode = _episode.checked_render_mode(render_mode)
        self.possible_agents = list(self.game.players)
        self.agents: list[str] = []
        count = self.game.action_count
        self.action_spaces: dict[str, spaces.Discrete[np.int64]] = {
            agent: spaces.Discrete(count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_episode.space_of_planes(self.game),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._random = np.random.default_rng()
        self._state: State | None = None

    @property
    def game_state(self) -> State:
        """The referee's state, secrets and all. Each step replaces it."""
        if self._state is None:
            raise error.ResetNeeded("call reset() first")
        return self._state

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "TurnEnv":
        return self

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options={"position": text}` starts from that position."""
        state = self.game.start((options or {}).get("position"))
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._go_to(state)
        self.agents = list(self.possible_agents)

    def step(self, action: SupportsIndex | None) -> None:
        """Once the game is over, each agent is selected once more, to be told its reward, and takes None."""
        if not self.game_state.over:
            if action is None:
                raise IllegalMove(f"{self.agent_selection} must act")
            state = self.game_state.copy()  # so that a failure changes nothing
            state.act(action)
            self._go_to(state)
        elif action is not None or not self.agents:
            raise IllegalMove("the game is over")
        else:
            self._dismiss(self.agent_selection)

    def observe(self, agent: str) -> Observation:
        state = self.game_state
        observation = state.observation(agent)
        # Another agent's legal actions would tell what that agent knows.
        mask = state.mask() if state.player == agent else np.zeros(self.game.action_count, np.bool_)
        return {"observation": observation, "action_mask": mask.view(np.int8)}

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        """The selected agent's observation, reward, termination, truncation and info."""
        if not self.agents:
            raise InputError("no agent is left; call reset()")
        agent = self.agent_selection
        observation = self.observe(agent) if observe else None
        return (
            observation,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            False,
            self.infos[agent],
        )

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def render(self) -> str | None:
        return self.game_state.text() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _repr_svg_(self) -> str | None:
        return self._state.svg() if self._state else None

    def _go_to(self, state: State) -> None:
        _episode.play_chance(state, self._random)
        self.rewards = {agent: float(payoff) for agent, payoff in state.payoffs.items()}
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.possible_agents, state.over)
        self.truncations = dict.fromkeys(self.possible_agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.possible_agents}
        self.agent_selection: str = state.player or self.possible_agents[0]
        self._state = state

    def _dismiss(self, agent: str) -> None:
        self.agents.remove(agent)
        for table in (self._cumulative_rewards, self.terminations, self.truncations, self.infos):
            del table[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0] if self.agents else agent
