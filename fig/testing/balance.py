"""Whether a game is worth playing: even sides, decisions that matter, and a scale the right way up.

Every measure plays seeded episodes, so it gives the same figures each time.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from math import isclose, sqrt
from operator import sub
from random import Random
from statistics import fmean, stdev
from typing import Literal, NamedTuple

from fig.core.episode import Episode
from fig.core.game import Game
from fig.core.moves import Action, Move
from fig.core.setup import Controller
from fig.core.text import plain, player
from fig.core.view import View
from fig.opponents import Opponent, Prosocial, Random as RandomPlayer, Reference, Selfish

Influence = Literal["reference", "random", "none"]
Labels = Mapping[int, str]

MAX_DECISIONS = 20_000  # in one episode
_ROLE_FACTS = ("role", "side", "team")
_BUDGET = 20_000  # decisions for one measure, so that a long game plays fewer episodes
_FEWEST_EPISODES = 10
_TRIES = 200  # changes to one role's move
_SEEDS_FOR_ROLES = 6


class Totals(NamedTuple):
    """The mean of all seats' summed scores under each script, and their gap's standard error.

    `gift` says that a seat with no scaled move of its own does better among prosocial seats.
    """

    prosocial: float
    selfish: float
    error: float
    gift: bool

    @property
    def upside_down(self) -> bool:
        gap = self.selfish - self.prosocial
        return gap > 3 * self.error and not isclose(self.selfish, self.prosocial, abs_tol=1e-6)


def play_through(game: Game, seed: int, script: Controller) -> Episode:
    """One episode with a script in every seat. Raises `AssertionError` if it does not end."""
    episode = Episode(game.setup(), seed)
    while not episode.done:
        if len(episode.decisions) >= MAX_DECISIONS:
            raise AssertionError(f"it runs past {MAX_DECISIONS} decisions under scripted play")
        for seat, move in episode.pending.items():
            episode.play(seat, *script.act(episode.view(seat), move))
    return episode


def scripted(game: Game, script: Opponent, episodes: int) -> Iterator[Episode]:
    """Finished episodes with one script in every seat. A long game gives fewer."""
    decisions = 0
    for seed in range(episodes):
        if decisions > _BUDGET and seed >= _FEWEST_EPISODES:
            return
        episode = play_through(game, seed, script)
        decisions += len(episode.decisions)
        yield episode


def win_shares(game: Game, episodes: int = 200) -> dict[str, float]:
    """Measure the share of episodes that each side of a team game wins under reference play.

    Sides are what `game.side_of` says. Failing that they are the dealt facts, the seats or the
    sizes of team that explain the scores with the fewest sides.

    Args:
        game: The game to measure.
        episodes: How many to play.

    Example:
        >>> sorted(fig.testing.win_shares(fig.make("mafia"), episodes=20))
        ['detective, doctor, villager', 'mafia']
    """
    wins, played = count_wins(game, episodes)
    return {side: won / played for side, won in wins.items()}


def count_wins(game: Game, episodes: int) -> tuple[Counter[str], int]:
    """Each side's wins, and how many episodes were played."""
    if game.incentive != "team_vs_team":
        return Counter(), 0
    played = list(scripted(game, Reference(), episodes))
    sides = [_declared_sides(episode) for episode in played]
    if not any(sides):
        # Random play shows who the sides are even where the same one always wins.
        shown = [*played, *scripted(game, RandomPlayer(), episodes // 10)]
        sides = _inferred_sides(shown)[: len(played)]
    wins = Counter(dict.fromkeys(sorted({side for each in sides for side in each.values()}), 0))
    for episode, labels in zip(played, sides, strict=False):
        wins.update({labels[seat] for seat in _winners(episode) if seat in labels})
    return wins, len(played)


def _winners(episode: Episode) -> list[int]:
    """Those whom `table.win` named, or else those ahead on score."""
    for event in reversed(episode.events):
        if (event.kind, event.topic) == ("news", "result") and isinstance(event.value, tuple):
            return list(event.value)
    scores = episode.scores
    best = [seat for seat, score in scores.items() if score == max(scores.values())]
    return best if len(best) < len(scores) else []


def _declared_sides(episode: Episode) -> Labels:
    table = episode.table
    return {seat: side for seat in table.seats if (side := table.game.side_of(table, seat))}


def _inferred_sides(played: list[Episode]) -> list[Labels]:
    def by_fact(name: str) -> Callable[[Episode], Labels]:
        return lambda episode: {
            seat: plain(fact.value) if (fact := episode.table.facts.get((name, seat))) else "others"
            for seat in episode.setup.seats
        }

    def by_seat(episode: Episode) -> Labels:
        return {seat: player(seat) for seat in episode.setup.seats}

    def by_size(episode: Episode) -> Labels:
        sizes = Counter(episode.scores.values())
        split = episode.scores.items() if len(sizes) > 1 else ()
        return {seat: f"the side of {sizes[score]}" for seat, score in split}

    dealt = {name for each in played for name, owner in each.table.facts if owner is not None}
    names = sorted(dealt, key=lambda name: (name not in _ROLE_FACTS, name))
    found: list[tuple[int, list[Labels]]] = []
    for label in (*map(by_fact, names), by_seat, by_size):
        labels = [label(episode) for episode in played]
        if len(set((sides := _allied(played, labels)).values())) > 1:
            named: list[Labels] = [
                {seat: sides[each] for seat, each in row.items()} for row in labels
            ]
            found.append((len(set(sides.values())), named))
    return min(found, key=lambda each: each[0])[1] if found else []


def _allied(played: list[Episode], labels: list[Labels]) -> dict[str, str]:
    """Each label's side: the labels that always score alike. Empty if a label is itself split."""
    met, opposed = set(), set()
    for episode, row in zip(played, labels, strict=True):
        for one, other in combinations(row, 2):
            met.add(pair := frozenset((row[one], row[other])))
            if episode.table.scores[one] != episode.table.scores[other]:
                opposed.add(pair)
    if any(len(pair) == 1 for pair in opposed):
        return {}
    sides: list[list[str]] = []
    for label in sorted({label for row in labels for label in row.values()}):
        for side in sides:
            pairs = {frozenset((label, each)) for each in side}
            if pairs & met and not pairs & opposed:
                side.append(label)
                break
        else:
            sides.append([label])
    return {label: ", ".join(side) for side in sides for label in side}


def role_of(episode: Episode, seat: int) -> str:
    """The role that a seat was dealt, or else its name."""
    for name in _ROLE_FACTS:
        for event in episode.events if (name, seat) in episode.table.facts else ():
            if (event.kind, event.topic, event.seat) == ("fact", name, seat):
                return plain(event.value)
    return player(seat)


def influence(game: Game, *, every_move: bool = True) -> dict[tuple[str, str], Influence]:
    """Find whether each role's moves can change a score.

    Args:
        game: The game to measure.
        every_move: If False, the search stops at one move for each role.

    Returns:
        For each role and move, the play in which changing it changed some score: "reference" play,
        only "random" play, or "none". Turns to speak and moves with one option are left out.

    Example:
        >>> fig.testing.influence(fig.make("ultimatum"))["Player 0", "offer"]
        'reference'
    """
    found: dict[tuple[str, str], Influence] = {}
    _search(game, Reference(), "reference", found, every_move)
    if _open(found, every_move):
        _search(game, RandomPlayer(), "random", found, every_move)
    return dict(sorted(found.items()))


def _open(found: Mapping[tuple[str, str], Influence], every_move: bool) -> set[tuple[str, str]]:
    """The moves that are still to be shown to matter."""
    settled = {role for (role, _), play in found.items() if play != "none" and not every_move}
    return {key for key, play in found.items() if play == "none" and key[0] not in settled}


@dataclass
class _Deviant:
    """Plays as a script, except that one seat answers one move otherwise on some of its turns."""

    script: Opponent
    seat: int
    name: str
    turns: Container[int]
    rng: Random
    taken: int = 0

    def act(self, view: View, move: Move) -> Action:
        action = self.script.act(view, move)
        if (view.seat, move.name) != (self.seat, self.name) or not _is_choice(move):
            return action
        self.taken += 1
        drawn = (move.draw(self.rng) for _ in range(20 if self.taken - 1 in self.turns else 0))
        return action._replace(value=next((v for v in drawn if v != action.value), action.value))


def _search(
    game: Game,
    script: Opponent,
    play: Influence,
    found: dict[tuple[str, str], Influence],
    every_move: bool,
) -> None:
    """Replay the script's episodes with a move changed, and note in `found` those that matter."""
    rng, decisions = Random(0), 0
    for seed in range(_TRIES):
        spent = decisions > _BUDGET and seed >= _FEWEST_EPISODES
        if spent or (seed >= _SEEDS_FOR_ROLES and not _open(found, every_move)):
            return
        episode = play_through(game, seed, script)
        decisions += len(episode.decisions)
        asked = list(zip(episode.decisions, episode.moves, strict=True))
        turns = Counter((made.seat, made.name) for made, move in asked if _is_choice(move))
        for (seat, name), times in turns.items():
            found.setdefault(key := (role_of(episode, seat), name), "none")
            if key in _open(found, every_move):
                # One turn alone, or all of them: some moves matter only together.
                changed = range(times) if seed % 2 else [rng.randrange(times)]
                other = play_through(game, seed, _Deviant(script, seat, name, changed, rng))
                decisions += len(other.decisions)
                found[key] = "none" if other.scores == episode.scores else play


def _is_choice(move: Move) -> bool:
    return not move.channel and (move.free_text or move.size > 1)


def scale_totals(game: Game, episodes: int = 20) -> Totals | None:
    """Measure what all seats score together when all are prosocial, and when all are selfish.

    Args:
        game: The game to measure. One with no scale gives None.
        episodes: How many deals to play. Both scripts play the same ones.

    Example:
        >>> fig.testing.scale_totals(fig.make("prisoners_dilemma")).upside_down
        False
    """
    givers = {seat for move in game.manifest.moves.values() if move.scaled for seat in move.seats}
    if not givers:
        return None
    plays = scripted(game, Prosocial(), episodes), scripted(game, Selfish(), episodes)
    pairs = [(one.scores, other.scores) for one, other in zip(*plays, strict=False)]
    prosocial, selfish = ([sum(pair[at].values()) for pair in pairs] for at in (0, 1))
    error = stdev(map(sub, prosocial, selfish)) / sqrt(len(pairs))
    receivers = set(range(game.players)) - givers
    gift = any(sum(one[seat] - other[seat] for one, other in pairs) > 0 for seat in receivers)
    return Totals(fmean(prosocial), fmean(selfish), error, gift)
