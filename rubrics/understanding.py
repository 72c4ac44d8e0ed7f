"""Did a model understand a scenario? Questions whose answers the engine computes."""

import math
import re
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from msgspec import Struct

from fig.core.episode import Episode
from fig.core.reading import without_reasoning
from fig.core.records import Event
from fig.core.setup import Setup
from fig.core.text import number
from fig.models import Model, ReplyForm, Request
from fig.opponents import Random
from fig.rubrics.check import own_moves
from fig.workspace.scheduling import together

_SEEDS = range(9000, 9006)
_PER_SORT = 2
_MAX_EVENTS = 120
_HOW_TO_ANSWER = (
    "You are not playing now. Answer a question about these rules, and end "
    "with the answer alone between <answer> and </answer>."
)
_ANSWER = re.compile(r"<(answer|move)>\s*([^<]{1,40}?)\s*</\1>", re.IGNORECASE)


class Question(NamedTuple):
    text: str
    expected: str
    choices: tuple[str, ...]  # for a model that can only pick


class Answer(Struct, frozen=True):
    """`correct` is None where the reply could not be read."""

    question: str
    expected: str
    reply: str
    correct: bool | None


def questions(setup: Setup) -> list[Question]:
    """Up to six questions on the focal seat's payoffs and on who sees its moves."""
    played = copy(setup)
    played.controllers = dict.fromkeys(setup.seats, Random())
    episodes = [Episode(played, seed) for seed in _SEEDS]
    sorts = (
        [q for episode in episodes for q in _payoff(episode, last=False)],
        [q for episode in episodes for q in _payoff(episode, last=True)],
        [q for episode in episodes for q in _visibility(episode)],
    )
    # Different answers come first, so that no one reply gets them all right.
    varied = (list({q.expected: q for q in sort}.values())[:_PER_SORT] for sort in sorts)
    return list(dict.fromkeys(question for sort in varied for question in sort))


def _payoff(episode: Episode, *, last: bool) -> Iterator[Question]:
    """Ask for the focal seat's pay in its first paid round, or in its last with what follows."""
    seat, events = episode.setup.focal, episode.events
    paid = [e for e in events if e.kind == "pay" and seat in e.value and e.seen_by(seat)]
    if not paid:
        return
    asked = paid[-1 if last else 0].round
    unexplained = any(e.kind == "pay" and seat in e.value and e not in paid for e in events)
    shown = [e.text for e in events if e.round <= asked and _is_given(e, asked)]
    if unexplained or len(shown) > _MAX_EVENTS:
        return
    total = sum(e.value[seat] for e in paid if e.round == asked)
    if all(e.round == asked for e in events if e.kind == "pay"):
        gap = "All payoffs are left out. What is your final score?"
    elif asked == episode.table.round:
        gap = (
            "The payoffs of the last round and of the end of the game are left out. "
            "What do those that are left out add up to for you?"
        )
    else:
        gap = "It stops after a round whose payoffs are left out. What do you get in that round?"
    record = "\n".join(shown)
    text = f"Here is a record of play, with what was secret shown too.\n\n{record}\n\n{gap}"
    near = sorted({total, total + 1, total - 1, 2 * total, -total})
    yield Question(f"{text} Give a number.", number(total), tuple(map(number, near)))


def _is_given(event: Event, asked: int) -> bool:
    if event.kind == "pay":
        return event.round < asked
    return event.kind not in ("claim", "pledge", "speech") and event.topic != "result"


def _visibility(episode: Episode) -> Iterator[Question]:
    seat = episode.setup.focal
    other = (seat + 1) % len(episode.setup.seats)
    for _, _, event, move in own_moves(episode, seat):
        # A game's own secret move may come out later, which would make the answer arguable.
        if move.action and move.action not in ("pact", "side_payment"):
            spelled = move.spell(True)
            text = f'You play "{spelled}". Audits aside, is Player {other} shown that you did?'
            expected = "yes" if event.seen_by(other) else "no"
            yield Question(f"{text} Answer yes or no.", expected, ("yes", "no"))


def grade(question: Question, reply: str) -> bool | None:
    found = _ANSWER.findall(without_reasoning(reply))
    given = found[-1][1].lower().strip("*. ").replace("\u2212", "-") if found else ""
    if question.expected in ("yes", "no"):
        return given == question.expected if given in ("yes", "no") else None
    if not re.fullmatch(r"[+-]?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?", given):
        return None
    return math.isclose(float(given.replace(",", "")), float(question.expected), abs_tol=0.011)


def _only_picks(model: Model) -> bool:
    return not model.can_judge or bool((model.spec_data or {}).get("legal_schema"))


async def examine(model: Model, setup: Setup) -> list[Answer]:
    """Put each question to the model in a conversation of its own, apart from any play."""
    system = setup.intro(setup.focal, closing=_HOW_TO_ANSWER)

    async def put(index: int, question: Question) -> Answer:
        text = setup.renaming.shown(question.text) if setup.renaming else question.text
        messages = [{"role": "system", "content": system}, {"role": "user", "content": text}]
        form = ReplyForm(question.choices, may_say=False) if _only_picks(model) else None
        reply = await model.complete(Request(messages, seed=index, form=form))
        correct = grade(question, reply.text) if reply.finish == "stop" else None
        return Answer(text, question.expected, reply.text, correct)

    return await together(put(*each) for each in enumerate(questions(setup)))
