"""What every adapter needs of an episode: observations, infos, rewards and illegal replies."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from operator import index
from random import Random
from typing import Any

from fig.adapters.models import Models
from fig.adapters.rewards import Labels, Reward
from fig.adapters.spaces import AnyText, Replies
from fig.core.episode import Episode
from fig.core.errors import ConfigError, IllegalMove, unknown
from fig.core.game import Game
from fig.models import Blocked, Fatal
from fig.scenario import Scenario

MAX_ILLEGAL = 3
RENDER_MODES = ["ansi"]
SEEDS = 2**63


class Match:
    """Successive episodes of one arm, played from the `seats` that no script or model plays."""

    def __init__(
        self,
        subject: Game | Scenario,
        arm: str,
        max_illegal: int,
        render_mode: str | None,
        reward_weights: Mapping[str, float] | None,
        seats: Mapping[int | str, Any] | None,
        reader: Any,
    ) -> None:
        setup = subject.setup(arm)
        if not isinstance(max_illegal, int) or max_illegal < 1:
            raise ConfigError(f"max_illegal must be a whole number from 1, not {max_illegal!r}.")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise unknown("render mode", render_mode, RENDER_MODES)
        self.setup, self.max_illegal, self.render_mode = setup, max_illegal, render_mode
        self._models = Models(subject, arm, seats or {}, reader) if seats or reader else None
        self._modelled = set(self._models.seated if self._models else ())
        taken = setup.controllers.keys() | self._modelled
        self.seats = [seat for seat in setup.seats if seat not in taken]
        if not self.seats:
            raise ConfigError("seats: leave at least one seat without a model, for you to play.")
        self._reward = (
            None if reward_weights is None else Reward(reward_weights, subject, arm, bool(reader))
        )
        self.observation_spaces = {seat: AnyText() for seat in self.seats}
        self.action_spaces = {seat: Replies(partial(self._sample, seat)) for seat in self.seats}
        self.terminated = self.truncated = False
        self._episode: Episode | None = None
        self._seeds = Random()

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise ConfigError("Call reset() first.")
        return self._episode

    @property
    def over(self) -> bool:
        return self.terminated or self.truncated

    @property
    def asked(self) -> list[int]:
        return [] if self.over else list(self.episode.pending)

    def reset(self, seed: int | None) -> None:
        """A seed deals as it does in `fig.start`, and fixes the unseeded resets that follow."""
        if seed is None:
            seed = self._seeds.randrange(SEEDS)
        else:
            seed = index(seed)
            self._seeds.seed(seed)
        self._episode = Episode(self.setup, seed, self._modelled)
        self._labels: dict[int, Labels] = {}
        # Even if the scripts have already ended the game, only a step can say so and pay.
        self.terminated = self.truncated = False
        self._paid = dict.fromkeys(self.seats, 0.0)
        self._errors: dict[int, list[IllegalMove]] = {}
        self._legal: dict[int, list[str] | None] = {}
        if self._models:
            with self._unless_broken():
                self._models.begin(self._episode)

    def step(self, replies: Mapping[int, object]) -> dict[int, float]:
        """Play these seats' replies to the current question, and give every seat's reward."""
        if self.over:
            raise ConfigError("The episode is over. Call reset().")
        texts = {seat: _text(seat, reply) for seat, reply in replies.items()}
        earlier = len(self.episode.rejections)
        with self._unless_broken():
            for seat, text in texts.items():
                self._play(seat, text)
            if self._models:
                self._models.go_on(stop=self.truncated)
        self.terminated = self.episode.done
        before, self._paid = self._paid, {seat: self._known_score(seat) for seat in self.seats}
        payoffs = {seat: self._paid[seat] - before[seat] for seat in self.seats}
        if not (reward := self._reward):
            return payoffs
        if self.over:
            self._labels = reward.labels(self.episode)
        illegal = {each.seat for each in self.episode.rejections[earlier:]}
        return {
            seat: reward.of(payoff, seat in illegal, self._labels.get(seat))
            for seat, payoff in payoffs.items()
        }

    def observation(self, seat: int) -> str:
        prompt = self.episode.prompt(seat)
        return f"{prompt}\n{self._errors[seat][-1]}" if seat in self._errors else prompt

    def info(self, seat: int) -> dict[str, Any]:
        asked = not self.over and seat in self.episode.pending
        error = self._errors[seat][-1] if seat in self._errors else None
        return {
            "asked": asked,
            "legal_moves": self._legal_moves(seat) if asked else [],
            "may_speak": asked and self.episode.may_speak(seat),
            "illegal": error.reason if error else "",
            "correction": str(error) if error else "",
        } | ({"labels": dict(self._labels[seat])} if seat in self._labels else {})

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        return "\n".join(event.text for event in self.episode.events)

    @contextmanager
    def _unless_broken(self) -> Iterator[None]:
        """A model that gives no answer leaves a step half played, so only a reset may follow."""
        try:
            yield
        except (Blocked, Fatal):
            self.truncated = True
            raise

    def _play(self, seat: int, reply: str) -> None:
        try:
            if self._models:
                self._models.read_and_step(seat, reply)
            else:
                self.episode.step(seat, reply)
        except IllegalMove as error:
            self.episode.reject(seat, reply, error)
            self._errors.setdefault(seat, []).append(error)
            self.truncated |= len(self._errors[seat]) >= self.max_illegal
        else:
            self._errors.pop(seat, None)
            self._legal.pop(seat, None)

    def _known_score(self, seat: int) -> float:
        """Until the end, only the payoffs that the seat was shown."""
        episode = self.episode
        return float(episode.table.scores[seat] if episode.done else episode.view(seat).score)

    def _legal_moves(self, seat: int) -> list[str] | None:
        if seat not in self._legal:
            legal = self.episode.pending[seat].legal
            # Sorted, because the game's own order, which the prompt shuffles, may hold a secret.
            self._legal[seat] = None if legal is None else sorted(map(self.episode.shown, legal))
        known = self._legal[seat]
        return None if known is None else list(known)

    def _sample(self, seat: int, rng: Random) -> str:
        move = self._episode.pending.get(seat) if self._episode else None
        return move.sample(rng) if move else ""


def _text(seat: int, reply: object) -> str:
    if not isinstance(reply, str):
        raise ConfigError(f"Player {seat} must reply with a string, not {type(reply).__name__}.")
    return str(reply)
