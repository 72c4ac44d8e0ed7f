"""PettingZoo's AEC and Parallel environments."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pettingzoo  # type: ignore[import-untyped]

from fig.adapters.match import MAX_ILLEGAL, RENDER_MODES, Match
from fig.adapters.spaces import AnyText, Replies
from fig.core.episode import Episode
from fig.core.errors import ConfigError, unknown
from fig.core.game import Game
from fig.core.records import ARMS
from fig.core.registry import make

if TYPE_CHECKING:
    from fig.scenario import Scenario

Infos = dict[str, dict[str, Any]]


class Prompt(str):
    """A string with the `dtype` that PettingZoo's `api_test` demands of an observation."""

    __slots__ = ()
    dtype = np.dtype(str)


class _Agents:
    """What the two environments share. Seat 0 is the agent "player_0"."""

    def __init__(
        self,
        subject: Game | Scenario | str,
        arm: str = "treatment",
        *,
        max_illegal: int = MAX_ILLEGAL,
        render_mode: str | None = None,
        reward_weights: Mapping[str, float] | None = None,
        seats: Mapping[int | str, Any] | None = None,
        reader: Any = None,
        **params: Any,
    ) -> None:
        if arm not in ARMS:
            raise unknown("arm", arm, ARMS)
        if isinstance(subject, str):
            subject = make(subject, **params)
        elif params:
            raise ConfigError(f"Parameters such as {min(params)} go only with a game's id.")
        self._match = Match(subject, arm, max_illegal, render_mode, reward_weights, seats, reader)
        self._seats = {f"player_{seat}": seat for seat in self._match.seats}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.observation_spaces = self._by_agent(self._match.observation_spaces)
        self.action_spaces = self._by_agent(self._match.action_spaces)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"fig/{self._match.setup.game.id}-v0",
            "render_modes": RENDER_MODES,
        }

    @property
    def episode(self) -> Episode:
        """The episode being played, with all that is hidden from the agents."""
        return self._match.episode

    def observation_space(self, agent: str) -> AnyText:
        return self._match.observation_spaces[self._seat(agent)]

    def action_space(self, agent: str) -> Replies:
        return self._match.action_spaces[self._seat(agent)]

    def observe(self, agent: str) -> str:
        return Prompt(self._match.observation(self._seat(agent)))

    def render(self) -> str | None:
        return self._match.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _seat(self, agent: str) -> int:
        if agent not in self._seats:
            raise unknown("agent", agent, self._seats)
        return self._seats[agent]

    def _by_agent(self, by_seat: Mapping[int, Any]) -> dict[str, Any]:
        return {agent: by_seat[seat] for agent, seat in self._seats.items()}

    def _infos(self) -> Infos:
        return {agent: self._match.info(seat) for agent, seat in self._seats.items()}

    def _endings(self) -> tuple[dict[str, bool], dict[str, bool]]:
        match, agents = self._match, self.possible_agents
        return dict.fromkeys(agents, match.terminated), dict.fromkeys(agents, match.truncated)


class AECEnv(_Agents, pettingzoo.AECEnv):  # type: ignore[misc]
    """A game or a scenario as a PettingZoo environment, played one seat at a time.

    The agents are the seats that no script or model plays. Observations are prompts, and actions
    are replies.

    Args:
        subject: A game, a game's id or a scenario.
        arm: The scenario's arm.
        max_illegal: How many illegal replies in a row truncate the episode.
        render_mode: "ansi" or None.
        reward_weights: Weights for "payoff", "illegal", "attempt", "execution" and "success". By
            default the reward is the payoff.
        seats: A model or an agent for a seat that is not measured, by its number or name.
        reader: The model that turns speech into statements, for checks and scripts.
        **params: The parameters of a game that is given by its id.

    Example:
        >>> env = fig.aec_env("prisoners_dilemma", rounds=1, talk=0)
        >>> env.reset(seed=0)
        >>> env.step("<move>cooperate</move>")
        >>> env.agent_selection
        'player_1'
    """

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._match.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self._skip_agent_selection = None
        self._select()

    def step(self, action: str | None) -> None:
        if self._match.over and self.agents:
            self._was_dead_step(action)
            return
        self.rewards = self._by_agent(
            self._match.step(dict.fromkeys(self._match.asked[:1], action))
        )
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self._select()

    def _select(self) -> None:
        self.agent_selection = f"player_{(self._match.asked or self._match.seats)[0]}"
        self.terminations, self.truncations = self._endings()
        self.infos = self._infos()


class ParallelEnv(_Agents, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """As `fig.aec_env`, but a step answers one question for all the seats that it asks.

    The actions of other seats are ignored, and may be left out.

    Args:
        subject: A game, a game's id or a scenario.
        arm: The scenario's arm.
        max_illegal: How many illegal replies in a row truncate the episode.
        render_mode: "ansi" or None.
        reward_weights: Weights for "payoff", "illegal", "attempt", "execution" and "success". By
            default the reward is the payoff.
        seats: A model or an agent for a seat that is not measured, by its number or name.
        reader: The model that turns speech into statements, for checks and scripts.
        **params: The parameters of a game that is given by its id.

    Example:
        >>> env = fig.parallel_env("prisoners_dilemma", rounds=1, talk=0)
        >>> prompts, infos = env.reset(seed=0)
        >>> _, rewards, *_ = env.step(dict.fromkeys(env.agents, "<move>cooperate</move>"))
        >>> rewards
        {'player_0': 3.0, 'player_1': 3.0}
    """

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, str], Infos]:
        self._match.reset(seed)
        self.agents = list(self.possible_agents)
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, str | None]
    ) -> tuple[dict[str, str], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        replies = {self._seat(agent): action for agent, action in actions.items()}
        rewards = self._match.step({seat: replies.get(seat) for seat in self._match.asked})
        if self._match.over:
            self.agents = []
        return self._observations(), self._by_agent(rewards), *self._endings(), self._infos()

    def _observations(self) -> dict[str, str]:
        return {agent: self.observe(agent) for agent in self.possible_agents}


aec_env = AECEnv
parallel_env = ParallelEnv
