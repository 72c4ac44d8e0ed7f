"""What the designer is told about one game: its rules, its manifest and a sample episode."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, groupby
from statistics import fmean
from textwrap import shorten

from fig.core.episode import Episode
from fig.core.game import Game
from fig.core.manifest import FactInfo, MoveInfo, knowledge, sample_episodes
from fig.core.records import Event
from fig.core.setup import Setup
from fig.core.text import plain
from fig.design.reference import fitting_reference
from fig.opponents import Reference
from fig.validation.simulation import SEEDS

_LISTED = 8
_SAMPLE_LINES = 16
_LIMITS = {"minimum": ">=", "exclusiveMinimum": ">", "maximum": "<=", "exclusiveMaximum": "<"}


def summarise(game: Game) -> str:
    manifest, seats = game.manifest, range(game.players)
    setup = Setup(game, controllers=dict.fromkeys(seats, Reference()))
    episodes = [Episode(setup, seed) for seed in SEEDS]
    varied = list(sample_episodes(game, SEEDS))
    timing, knowing = _timing(varied), _knowledge(varied)
    moves = (
        _move(name, move, timing.get(name, ""), knowing.get(name, ""))
        for name, move in manifest.moves.items()
    )
    channels = (f"{name} (seats {_seats(who)})" for name, who in sorted(manifest.channels.items()))
    sections = {
        "Params": _params(game),
        "Rules": game.rules(),
        "Its own norms": " ".join(
            f"(against {name}) {text}" for name, text in game.norms().items()
        ),
        "Moves": "".join(moves),
        "Facts": "".join(_fact(*each) for each in manifest.facts.items()),
        "Channels": ", ".join(channels),
        "News": ", ".join(sorted(manifest.events)),
        "Pay reasons": ", ".join(sorted(manifest.pay_reasons)),
        "Scale": f"scores usually vary by about {manifest.stake:.2g}",
        "Reference play": "; ".join(_record(seat, episodes) for seat in seats),
        "Sample episode": _sample(episodes[0]),
        "Further operators that fit": f"\n{fitting_reference(game)}".rstrip(),
    }
    return "\n".join(f"{title}: {text}" for title, text in sections.items() if text)


def _seats(seats: Iterable[int | None]) -> str:
    return ",".join(sorted(map(str, seats)))


def _some(values: Iterable[str]) -> str:
    listed = list(values)
    shown = listed if len(listed) <= _LISTED else [*listed[:2], "...", listed[-1]]
    return " | ".join(shown)


def _params(game: Game) -> str:
    schemas = game.model_json_schema()["properties"]

    def entry(name: str, value: object) -> str:
        schema = ({"minimum": 1} if name == "rounds" else {}) | schemas[name]
        limits = [f"{sign}{schema[key]:g}" for key, sign in _LIMITS.items() if key in schema]
        allowed = " ".join(limits) or " | ".join(map(json.dumps, schema.get("enum", ())))
        return f"{name}={json.dumps(value)}" + (f" ({allowed})" if allowed else "")

    return ", ".join(entry(*each) for each in game.model_dump(mode="json").items())


def _timing(episodes: list[Episode]) -> dict[str, str]:
    """For each move that is ever made at once, who makes it so and who does not."""
    together, alone = defaultdict[str, set[int]](set), defaultdict[str, set[int]](set)
    for episode in episodes:
        made = (each for each in episode.decisions if each.move is not None)
        for _, group in groupby(made, lambda each: each.events_before):
            for each in (batch := list(group)):
                (together if len(batch) > 1 else alone)[each.name].add(each.seat)
    return {
        name: f"at once for seats {_seats(seats)}, alone for seats {_seats(alone[name])}"
        if alone[name]
        else "at once"
        for name, seats in together.items()
    }


def _knowledge(episodes: list[Episode]) -> dict[str, str]:
    """For each move, the facts whose current value the mover has been shown when it moves."""
    moments = defaultdict[str, list[set[str]]](list)
    for decision, facts in chain.from_iterable(map(knowledge, episodes)):
        whose = {None: "", decision.seat: "own "}
        known = (key for key in facts if facts[key])
        moments[decision.name].append({whose.get(of, "another's ") + name for name, of in known})

    def words(known: list[set[str]]) -> str:
        always = set.intersection(*known)
        parts = {"knowing": always, "at times knowing": set.union(*known) - always}
        return "; ".join(f"{how} {', '.join(sorted(what))}" for how, what in parts.items() if what)

    return {name: words(known) for name, known in moments.items()}


def _move(name: str, move: MoveInfo, timing: str, knowing: str) -> str:
    spellings = _some(sorted(move.options, key=lambda spelled: (len(spelled), spelled)))
    traits = {
        timing: timing,
        knowing: knowing,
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
    traits = {
        f"owned by seats {_seats(fact.owners)}": fact.owners != {None},
        f"values {_some(map(plain, fact.values or ()))}": fact.values,
    }
    found = "; ".join(trait for trait, holds in traits.items() if holds)
    return f'\n- "{name}" {found}'.rstrip()


def _record(seat: int, episodes: list[Episode]) -> str:
    scores = [episode.scores[seat] for episode in episodes]
    turns = max(Counter(each.seat for each in episode.decisions)[seat] for episode in episodes)
    spread = f"{min(scores):.3g} to {max(scores):.3g}, mean {fmean(scores):.3g}"
    return f"seat {seat} has {turns} turns and scores {spread}"


def _sample(episode: Episode) -> str:
    """A long episode loses only repeats, so every sort of move and announcement is in it."""
    events = [event for event in episode.events if event.to is None or event.to]
    seen: Counter[tuple[str, str]] = Counter()
    repeats = []
    for event in events:
        repeats.append(seen[event.kind, event.topic])
        seen[event.kind, event.topic] += 1
    ranked = sorted(range(len(events)), key=lambda i: (repeats[i], events[i].kind != "move"))
    kept = set(ranked[: max(_SAMPLE_LINES, len(seen))])
    lines = []
    for is_kept, run in groupby(range(len(events)), kept.__contains__):
        texts = [_line(events[index]) for index in run]
        lines += texts if is_kept else [f"({len(texts)} more of the sorts above)"]
    return "".join(f"\n{line}" for line in lines)


def _line(event: Event) -> str:
    return shorten(event.text, 140) + ("" if event.to is None else f" [to {_seats(event.to)}]")
