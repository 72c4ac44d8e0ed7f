"""The Gymnasium environment: one seat against scripted opponents."""

from collections.abc import Mapping
from typing import Any

import gymnasium

from fig.adapters.match import MAX_ILLEGAL, RENDER_MODES, SEEDS, Match
from fig.core.episode import Episode
from fig.core.errors import ConfigError
from fig.core.registry import make
from fig.core.text import players
from fig.opponents import Opponent
from fig.scenario import Scenario

Opponents = Mapping[Any, Any] | Opponent | str


class FocalEnv(gymnasium.Env[str, str]):
    """What `gymnasium.make("fig/GAME-v0")` builds.

    `opponents` is one opponent for all the other seats, or a mapping from seats. The default is
    the game's reference player. A `scenario` takes the place of `focal`, `opponents` and `params`.
    `reward_weights`, `seats` and `reader` are as for `fig.aec_env`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        game: str,
        *,
        focal: int | None = None,
        opponents: Opponents | None = None,
        scenario: Scenario | None = None,
        arm: str = "treatment",
        max_illegal: int = MAX_ILLEGAL,
        render_mode: str | None = None,
        reward_weights: Mapping[str, float] | None = None,
        seats: Mapping[int | str, Any] | None = None,
        reader: Any = None,
        **params: Any,
    ) -> None:
        if scenario is None:
            scenario = _scenario(game, params, focal or 0, opponents or {})
        elif not isinstance(scenario, Scenario):
            raise ConfigError(f"scenario must be a fig.Scenario, not {type(scenario).__name__}.")
        elif focal is not None or opponents or params:
            raise ConfigError("A scenario sets its own focal seat, opponents and parameters.")
        elif scenario.game != game:
            raise ConfigError(f"Scenario {scenario.id!r} is of {scenario.game}, not {game}.")
        if len(scenario.measured) > 1:
            raise ConfigError(
                f"Scenario {scenario.id!r} measures {players(scenario.measured)}, and Gymnasium "
                "plays one seat. Use fig.aec_env or fig.parallel_env."
            )
        self._match = Match(scenario, arm, max_illegal, render_mode, reward_weights, seats, reader)
        self._seat = scenario.focal
        if unscripted := [seat for seat in self._match.seats if seat != self._seat]:
            raise ConfigError(
                f"No script plays {players(unscripted)}. Give seats=, or use fig.aec_env."
            )
        self.observation_space = self._match.observation_spaces[self._seat]
        self.action_space = self._match.action_spaces[self._seat]
        self.render_mode = render_mode

    @property
    def episode(self) -> Episode:
        """The episode being played, with all that is hidden from the focal seat."""
        return self._match.episode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        super().reset(seed=seed)
        self._match.reset(int(self.np_random.integers(SEEDS)) if seed is None else seed)
        return self._match.observation(self._seat), self._match.info(self._seat)

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        match, seat = self._match, self._seat
        reward = match.step(dict.fromkeys(match.asked, action))[seat]
        return match.observation(seat), reward, match.terminated, match.truncated, match.info(seat)

    def render(self) -> Any:
        return self._match.render()


def _scenario(game: str, params: dict[str, Any], focal: int, opponents: Opponents) -> Scenario:
    made = make(game, **params)
    if not isinstance(opponents, Mapping) or "kind" in opponents:
        opponents = {seat: opponents for seat in range(made.players) if seat != focal}
    return Scenario(id=game, game=made, focal=focal, opponents=opponents)
