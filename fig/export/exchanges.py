"""What a measured seat was sent and what it answered, from its trace and its stored calls."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count, takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from fig.core.errors import FigError
from fig.core.reading import without_reasoning
from fig.core.records import Decision, Event, Rejection, Trace
from fig.core.renaming import Renaming, own_words
from fig.core.setup import briefing_for
from fig.episodes import replay
from fig.models import Completion, Message
from fig.players.conversation import Conversation
from fig.players.tools import tools_for
from fig.workspace.store import Store, model_note, scope_of


class Exchange(NamedTuple):
    messages: list[Message]
    tools: list[dict[str, Any]]
    reply: Completion


class Turn(NamedTuple):
    """A question to the seat. It has no `decision` if the seat never gave a usable reply."""

    place: int
    request: str
    events_before: int
    decision: Decision | None


def system_prompt(store: Store, model: str) -> str:
    return str((store.note("fingerprint", model_note(model)) or {}).get("system", ""))


def exchanges(
    store: Store, row: Mapping[str, Any], trace: Trace, *, clean: bool = False
) -> Iterator[Exchange]:
    """Each call of the row's seat. An agent or a script has one for each of its replies.

    `clean` gives the conversation as if no reply had been turned down and no turn left out.
    """
    seat = row["seat"]
    stored = store.replies(scope_of(row["episode"], seat, trace.focal))
    called = any(key.startswith(f"{seat}/") and "/agent/" not in key for key in stored)
    history = None if clean else (store.note("settings") or {}).get("history")
    past = _Past(trace)
    conversation = Conversation(past, seat, system_prompt(store, row["model"]), history)
    unused = [each for each in trace.rejections if each.seat == seat and not clean]
    offered = _tools(trace, seat)
    for number, turn in enumerate(_turns(trace, seat, failed=row["culprit"] == seat)):
        past.go_to(turn, seat)
        rejections = [each for each in unused if each.decisions_before <= turn.place]
        del unused[: len(rejections)]
        if called:
            keys = (f"{seat}/{number}/{attempt}" for attempt in count())
            replies = [stored[key] for key in takewhile(stored.__contains__, keys)]
        else:
            replies = [_as_reply(each, past) for each in (*rejections, turn.decision) if each]
        for reply in replies[-1:] if clean else replies:
            yield Exchange(conversation.messages(), offered.get(turn.place, []), reply)
            if reply.finish == "length" and reply is not replies[-1]:
                continue  # asked again as it was, with more room
            if called and seat in trace.by_tools:
                conversation.said(reply.message(without_reasoning(reply.text)))
            past.rejections += rejections[:1]
            del rejections[:1]
        past.rejections += rejections  # of a turn that a fork holds


def _turns(trace: Trace, seat: int, failed: bool) -> Iterator[Turn]:
    for index, made in enumerate(trace.decisions):
        if made.seat == seat:
            stood_in = failed and made.by == "script"
            yield Turn(index, made.request, made.events_before, None if stood_in else made)
            if stood_in:
                return
    if not trace.done:
        yield Turn(len(trace.decisions), trace.requests.get(seat, ""), len(trace.events), None)


def _as_reply(given: Decision | Rejection, past: "_Past") -> Completion:
    scripted = isinstance(given, Decision) and given.by == "script"
    return Completion(past.shown(given.reply) if scripted else given.reply, given.reasoning)


def _tools(trace: Trace, seat: int) -> dict[int, list[dict[str, Any]]]:
    """By decision. They come from the game, so there are none where its code is not here."""
    offered = {}
    if seat in trace.by_tools:
        with suppress(FigError):
            episode = replay(trace)
            for turn in _turns(trace, seat, failed=False):
                if seat in (fork := episode.fork(turn.place)).pending:
                    offered[turn.place] = tools_for(fork, seat)
    return offered


def _as_live(event: Event) -> Event:
    """JSON has turned the seats that were paid into text."""
    if event.kind != "pay":
        return event
    return replace(event, value={int(seat): amount for seat, amount in event.value.items()})


class _Past:
    """A trace, read as its episode stood at some turn. It needs none of the game's code."""

    def __init__(self, trace: Trace) -> None:
        self.decisions: list[Decision] = []
        self.events: list[Event] = []
        self.rejections: list[Rejection] = []
        self.pending: dict[int, str] = {}
        self._trace, self._renaming = trace, Renaming.of(trace.scenario)
        self._own_words: set[str] = set()

    def go_to(self, turn: Turn, seat: int) -> None:
        made = self._trace.decisions[len(self.decisions) : turn.place]
        self._own_words |= own_words(made)
        self.decisions += made
        self.events += map(_as_live, self._trace.events[len(self.events) : turn.events_before])
        self.pending = {seat: turn.request}

    def intro(self, seat: int) -> str:
        if seat in self._trace.intros:
            return self._trace.intros[seat]
        lines = (line.text for line in briefing_for(self._trace.briefing, seat))
        return self.shown("\n\n".join([f"You are Player {seat}.", *lines]))

    def request(self, seat: int) -> str:
        return self.shown(self.pending[seat])

    def shown(self, text: str) -> str:
        return self._renaming.shown(text, self._own_words) if self._renaming else text
