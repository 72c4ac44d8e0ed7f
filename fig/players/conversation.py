"""A seat's side of an episode as chat messages."""

from collections import deque
from collections.abc import Callable, Container
from typing import Protocol

from fig.core.errors import ConfigError
from fig.core.reading import without_reasoning
from fig.core.records import Decision, Event, Rejection
from fig.core.text import count, number
from fig.models import Message

_ECHO_LIMIT = 8000  # of a rejected reply, which may be huge
_SMALLEST_BLOCK = 3  # of turns dropped at once, since each drop misses the prompt cache


class Course(Protocol):
    """What a conversation reads: an episode, or a stored trace that stands for one."""

    decisions: list[Decision]
    rejections: list[Rejection]

    @property
    def events(self) -> list[Event]: ...
    @property
    def pending(self) -> Container[int]: ...
    def intro(self, seat: int) -> str: ...
    def request(self, seat: int) -> str: ...
    def shown(self, text: str) -> str: ...


class Conversation:
    """The messages for one seat. They grow only at the end, so that prompt caches hit.

    `system` goes before the seat's briefing. `history` is how many of its past turns are always
    resent. Older ones are dropped in blocks of half as many, and a recap takes their place.

        messages = Conversation(episode, 0, system="You are thrifty.", history=10).messages()
    """

    def __init__(
        self, episode: Course, seat: int, system: str = "", history: int | None = None
    ) -> None:
        if history is not None and history < 1:
            raise ConfigError(f"history must be at least 1 turn, not {history}.")
        self.episode, self.seat, self.history = episode, seat, history
        briefing = "\n\n".join(filter(None, [system, episode.intro(seat)]))
        self._messages: list[Message] = [{"role": "system", "content": briefing}]
        self._turns: list[_Turn] = []
        self._recap = _Recap(seat)
        self._said: deque[Message] = deque()
        self._events = self._decisions = self._rejections = 0
        self._asked = False

    def said(self, message: Message) -> None:
        """Have `message` stand for the seat's next reply, whether it is accepted or rejected.

        If it holds tool calls, the prompt after it is sent as their result.
        """
        self._said.append(message)

    def messages(self) -> list[Message]:
        """All so far, ending with the current request or correction if the seat must answer."""
        episode = self.episode
        for index in range(self._decisions, len(episode.decisions)):
            decision = episode.decisions[index]
            if decision.seat == self.seat:
                self._ask(episode.shown(decision.request), decision.events_before, index)
                self._answer(decision.reply)
                self._asked = False
        self._decisions = len(episode.decisions)
        if self.seat in episode.pending:
            self._ask(episode.request(self.seat), len(episode.events), self._decisions)
        return list(self._messages)

    def _ask(self, request: str, events_before: int, decision: int) -> None:
        if not self._asked:
            events = self.episode.events[self._events : events_before]
            seen = [event for event in events if event.seen_by(self.seat)]
            if not request:  # for prose, where the seat's own reply is not read back to it
                seen = [event for event in seen if event.kind != "move"]
            lines = [self.episode.shown(event.text) for event in seen]
            prompt = "\n".join([*lines, request] if request else lines)
            self._prompt(prompt)
            self._events, self._asked = events_before, True
            if self.history:
                self._turns.append((seen, prompt, self._messages[-1]))
                self._forget(self.history)
        for rejection in self.episode.rejections[self._rejections :]:
            if rejection.decisions_before > decision:
                break
            self._rejections += 1
            if rejection.seat == self.seat:
                self._answer(rejection.reply, _ECHO_LIMIT)
                self._prompt(rejection.correction)

    def _prompt(self, text: str) -> None:
        calls = self._messages[-1].get("tool_calls", ())
        results = [{"role": "tool", "tool_call_id": call["id"], "content": text} for call in calls]
        self._messages += results or [{"role": "user", "content": text}]

    def _answer(self, reply: str, limit: int | None = None) -> None:
        if self._said:
            self._messages.append(self._said.popleft())
        else:
            text = without_reasoning(reply)[:limit] or "(no reply)"  # some providers refuse ""
            self._messages.append({"role": "assistant", "content": text})

    def _forget(self, history: int) -> None:
        block = max(history // 2, _SMALLEST_BLOCK)
        if len(self._turns) <= history + block:
            return
        for seen, _, _ in self._turns[:block]:
            self._recap.add(seen)
        del self._turns[:block]
        _, prompt, first = self._turns[0]
        start = next(at for at, message in enumerate(self._messages) if message is first)
        opening = {"role": "user", "content": f"{self._recap.text(self.episode.shown)}\n\n{prompt}"}
        self._messages[1 : start + 1] = [opening]


_Turn = tuple[list[Event], str, Message]  # what was new to the seat, its prompt, and that as sent


class _Recap:
    """What a seat still needs from its dropped turns.

    That is its deal, and the latest of each fact, piece of news, claim and promise.
    """

    def __init__(self, seat: int) -> None:
        self.seat, self.turns, self.paid = seat, 0, 0.0
        self.kept: dict[object, Event] = {}

    def add(self, events: list[Event]) -> None:
        for at, event in enumerate(events):
            if event.kind == "pay":
                self.paid += event.value.get(self.seat, 0)
            elif event.kind == "news" and not self.turns:
                self.kept[at] = event
            elif event.data or event.kind not in ("move", "speech"):
                key = event.kind, event.topic, event.seat, event.kind == "news" and event.to
                self.kept.pop(key, None)  # so that they stay in order of time
                self.kept[key] = event
        self.turns += 1

    def text(self, shown: Callable[[str], str]) -> str:
        lines = [f"Your first {count(self.turns, 'turn')} are left out, apart from these lines."]
        lines += [event.text for event in self.kept.values()]
        if self.paid:
            lines.append(f"The payoffs to you that are left out add up to {number(self.paid)}.")
        return "\n".join([*map(shown, lines), "From here on nothing is left out."])
