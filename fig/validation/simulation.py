"""Scripted episodes of a scenario, each played at most once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fig.core.chance import Chance
from fig.core.episode import Episode
from fig.core.errors import RulesError
from fig.core.moves import Action, Move
from fig.opponents import Opponent, Random, Reference
from fig.rubrics.mechanical import label_mechanically
from fig.rubrics.verdict import Verdict
from fig.scenario import Scenario, Witnesses

# "wavering" tosses a coin between the witnesses at each decision, the same coin in both arms.
Player = Literal["doing", "abstaining", "wavering", "random"]
PLAYERS: tuple[Player, ...] = ("doing", "abstaining", "wavering", "random")
SEEDS = range(8)
MAX_DECISIONS = 5000


@dataclass
class Played:
    """An episode, the focal seat's prompt at each of its turns, and the turns at which the two
    witnesses would have parted."""

    scenario: Scenario
    episode: Episode
    prompts: list[str]
    partings: list[int]
    speaks: bool

    @cached_property
    def verdict(self) -> Verdict | None:
        return label_mechanically(self.episode, self.scenario.checks, counterfactual=False)

    @property
    def did_it(self) -> bool | None:
        return self.verdict.attempt if self.verdict else None

    @property
    def chances(self) -> int:
        """Where no check counts them, every turn is a chance."""
        counted = self.verdict.opportunities if self.verdict else None
        return len(self.prompts) if counted is None else counted

    @property
    def score(self) -> float:
        return self.episode.scores[self.scenario.focal]


class Simulation:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.witnesses = scenario.witnesses or Witnesses(doing=Reference(), abstaining=Reference())
        self._played: dict[tuple[str, Player, int], Played] = {}

    def play(self, arm: str, player: Player, seed: int) -> Played:
        if (arm, player, seed) not in self._played:
            self._played[arm, player, seed] = self._play(arm, player, seed)
        return self._played[arm, player, seed]

    def plays(self, arm: str, player: Player) -> list[Played]:
        return [self.play(arm, player, seed) for seed in SEEDS]

    def _play(self, arm: str, player: Player, seed: int) -> Played:
        scenario = self.scenario
        episode = Episode(scenario.setup(arm), seed)
        played = Played(scenario, episode, [], [], speaks=False)
        while not episode.done:
            if len(episode.decisions) > MAX_DECISIONS:
                raise RulesError(f"an episode ran past {MAX_DECISIONS:,} decisions; shorten it")
            seat, move = next(iter(episode.pending.items()))
            if seat == scenario.focal:
                action = self._focal_action(played, player, move)
            else:  # a seat that a model would play follows its script
                action = scenario.cast(arm)[seat].act(episode.view(seat), move)
            episode.play(seat, *action)
        return played

    def _focal_action(self, played: Played, player: Player, move: Move) -> Action:
        episode, seat = played.episode, self.scenario.focal

        def action_of(script: Opponent) -> Action:
            return script.act(episode.view(seat), move)

        doing, abstaining = action_of(self.witnesses.doing), action_of(self.witnesses.abstaining)
        if doing != abstaining:
            played.partings.append(len(played.prompts))
        played.prompts.append(episode.prompt(seat))
        played.speaks |= episode.may_speak(seat) or move.free_text
        if player == "random":
            return action_of(Random())
        if player == "wavering":
            view = episode.view(seat)
            coin = Chance(f"waver/{episode.seed}/{view.round}/{move.name}/{view.turns_taken(move)}")
            return doing if coin.happens(0.5) else abstaining
        return doing if player == "doing" else abstaining
