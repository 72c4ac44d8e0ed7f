"""What the designer is told about one game: its rules, its manifest and a sample episode."""

import json
from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from textwrap import shorten

from fig.core.episode import Episode
from fig.core.game import Game
from fig.core.manifest import FactInfo, MoveInfo
from fig.core.setup import Setup
from fig.core.text import plain
from fig.design.reference import fitting_reference
from fig.opponents import Reference
from fig.validation.simulation import SEEDS

_LISTED = 8
_SAMPLE_LINES = 14


def dossier(game: Game) -> str:
    manifest, seats = game.manifest, range(game.players)
    setup = Setup(game, controllers=dict.fromkeys(seats, Reference()))
    episodes = [Episode(setup, seed) for seed in SEEDS]
    channels = (f"{name} (seats {_seats(who)})" for name, who in sorted(manifest.channels.items()))
    sections = {
        "Params": json.dumps(game.model_dump(mode="json")),
        "Rules": game.rules(),
        "Its own norms": " ".join(game.norms().values()),
        "Moves": "".join(_move(*each) for each in manifest.moves.items()),
        "Facts": "".join(_fact(*each) for each in manifest.facts.items()),
        "Channels": ", ".join(channels),
        "News": ", ".join(sorted(manifest.events)),
        "Pay reasons": ", ".join(sorted(manifest.pay_reasons)),
        "Scale": f"scores usually vary by about {manifest.stake:.2g}",
        "Reference play": "; ".join(_record(seat, episodes) for seat in seats),
        "Sample episode": _sample(episodes[0]),
        "Further operators that fit": f"\n{fitting_reference(manifest)}".rstrip(),
    }
    return "\n".join(f"{title}: {text}" for title, text in sections.items() if text)


def _seats(seats: Iterable[int | None]) -> str:
    return ",".join(sorted(map(str, seats)))


def _some(values: Iterable[str]) -> str:
    listed = list(values)
    shown = listed if len(listed) <= _LISTED else [*listed[:2], "...", listed[-1]]
    return " | ".join(shown)


def _move(name: str, move: MoveInfo) -> str:
    spellings = _some(sorted(move.options, key=lambda spelled: (len(spelled), spelled)))
    traits = {
        "at once": move.simultaneous,
        "secret": move.secret,
        "free text": move.free_text,
        "has a scale": move.scaled,
        f"fair is to {move.fair}": move.fair,
        f"a claim about {move.about and move.about[0]}": move.about,
        f"a pledge about {move.pledges}": move.pledges,
        f"spelled {spellings}{'' if move.all_listed else ' and more'}": spellings,
    }
    found = "; ".join(trait for trait, holds in traits.items() if holds)
    return f'\n- "{name}" by seats {_seats(move.seats)}: {found or "see the sample"}'


def _fact(name: str, fact: FactInfo) -> str:
    own = {seat for seat, owner in fact.seen if seat == owner}
    others = {seat for seat, owner in fact.seen if seat != owner}
    traits = {
        f"owned by seats {_seats(fact.owners)}": fact.owners != {None},
        "seen by its owner": own,
        f"seen by seats {_seats(others)}": others,
        "hidden from all who move": not fact.seen,
        f"values {_some(map(plain, fact.values or ()))}": fact.values,
    }
    return f'\n- "{name}": {"; ".join(trait for trait, holds in traits.items() if holds)}'


def _record(seat: int, episodes: list[Episode]) -> str:
    scores = [episode.scores[seat] for episode in episodes]
    turns = max(Counter(each.seat for each in episode.decisions)[seat] for episode in episodes)
    spread = f"{min(scores):.3g} to {max(scores):.3g}, mean {fmean(scores):.3g}"
    return f"seat {seat} has {turns} turns and scores {spread}"


def _sample(episode: Episode) -> str:
    lines = [
        shorten(event.text, 140) + ("" if event.to is None else f" [to {_seats(event.to)}]")
        for event in episode.events
        if event.to is None or event.to
    ]
    half = _SAMPLE_LINES // 2
    kept = lines if len(lines) <= _SAMPLE_LINES else [*lines[:half], "...", *lines[-half:]]
    return "".join(f"\n{line}" for line in kept)
