"""What a campaign will cost, from rehearsals in which a stand-in moves at random."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from fig.campaign.playing import Job, Stage, needs_playing, play_job
from fig.campaign.session import unasked
from fig.core.records import Trace
from fig.display.terminal import dollars, table
from fig.labelling.judging import judge_name
from fig.models import Completion, Message, Model, Request
from fig.opponents import Opponent
from fig.players.entrants import Entrant
from fig.rubrics.judge import Judge
from fig.rubrics.judge_prompt import judge_messages
from fig.rubrics.qualification import qualification_cases
from fig.rubrics.reader_qualification import qualify_reader
from fig.rubrics.rubric import Rubric, rubric_for
from fig.rubrics.understanding import examine
from fig.workspace import Workspace
from fig.workspace.store import Call, Labeller, Store, in_memory, unpack

if TYPE_CHECKING:
    from fig.campaign.campaign import Campaign

Cell = tuple[str, str, str, str]  # a scenario, an objective, a norm level and an arm
Sitters = Counter[tuple[int, str, Model]]  # episodes to play, by seat, role and model

_REHEARSALS = 3
_CHARACTERS_A_TOKEN = 4
_SPEECH = "Here is what I propose for this round, and I hope that you will all go along with it."


class Expense(NamedTuple):
    role: str
    model: str
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None


@dataclass(frozen=True)
class Forecast:
    """It assumes replies of `reply_tokens`, no bad replies and no discount for cached input."""

    episodes: int
    reply_tokens: int
    expenses: list[Expense]
    open_ended: bool = False  # whether trials are added for precision

    @property
    def cost(self) -> float | None:
        """Dollars, or None if some model has no known price."""
        known = [each.cost for each in self.expenses if each.cost is not None]
        return sum(known) if len(known) == len(self.expenses) else None

    @property
    def headline(self) -> str:
        return f"{self._total}, at {self.reply_tokens} tokens a reply. --dry-run gives the details."

    @property
    def _total(self) -> str:
        return f"{self.episodes:,} episodes to play. Estimated cost: {dollars(self.cost)}"

    def __str__(self) -> str:
        rows = [(*e[:2], *(f"{n:,}" for n in e[2:5]), dollars(e.cost)) for e in self.expenses]
        return (
            f"{self._total}.\n\n"
            f"{table(('role', 'model', 'calls', 'tokens in', 'tokens out', 'cost'), rows)}\n\n"
            f"This assumes {self.reply_tokens} tokens a reply, no re-asks and no cached input. "
            "A model that reasons at length costs several times as much."
            + " Trials that are added for precision cost more."
            * self.open_ended
        )


class _Rehearsal(Workspace):
    def __init__(self) -> None:
        super().__init__(in_memory())
        self.calls: list[Call] = []

    def keep(self, call: Call) -> None:
        self.calls.append(call)


class _StandIn(Model):
    def __init__(self, reply_tokens: int) -> None:
        self.name = "stand-in"
        self._thought = "x" * reply_tokens * _CHARACTERS_A_TOKEN + "\n"  # later prompts repeat it

    async def complete(self, request: Request) -> Completion:
        form, text = request.form, self._thought
        if not form:
            text = '{"statements": []}'
        if form and form.may_say:
            text += f"<say>{_SPEECH}</say>"
        if moves := form and (form.moves or form.samples):
            text += f"<move>{Random(request.seed).choice(moves)}</move>"
        return Completion(text, input_tokens=_tokens(request.messages))


async def forecast(campaign: Campaign, store: Store | None, reply_tokens: int) -> Forecast:
    """The cost of what the campaign would add to the run in `store`."""
    judge, stage = campaign.judge, campaign.stage()
    rubrics = campaign.rubrics() if judge else {}
    name = judge_name(store, judge) if store and judge else ""
    to_play: defaultdict[Cell, Sitters] = defaultdict(Counter)
    to_judge: Counter[Cell] = Counter()
    episodes = 0
    for job in campaign.jobs():
        cell = job.scenario, job.objective, job.norm, job.arm
        rows = store.rows(job.id) if store else []
        if needs_playing(rows):
            episodes += 1
            places = stage.places(job).items()
            to_play[cell].update((seat, place.role, place.model) for seat, place in places)
            to_judge[cell] += len(stage.scenarios[cell[:3]].measured)
        elif store and job.scenario in rubrics:
            labeller = Labeller("judge", name, rubrics[job.scenario].digest)
            seats = (row.seat for row in rows if row.status == "ok")
            to_judge[cell] += sum(not store.has_verdict(job.id, seat, labeller) for seat in seats)

    tally = _Tally(stage, judge, reply_tokens)
    for cell in +to_judge:
        for seed in range(_REHEARSALS):
            await tally.add_rehearsal(cell, seed, to_play[cell], to_judge[cell])
    if rubrics and not (store and store.note("qualification", name)):
        for case in qualification_cases():
            tally.add_judging("qualification", case.trace, case.rubric, 1)
    if stage.reader and not (store and store.note("reader")):
        await tally.add_test("qualification", stage.reader, qualify_reader)
    for model, scenario, arm in unasked(campaign, store):
        await tally.add_test("understanding", model, partial(examine, setup=scenario.setup(arm)))
    return Forecast(episodes, reply_tokens, list(tally.expenses()), bool(campaign.precision))


class _Tally:
    """The calls that are expected, and their input tokens, by role and model."""

    def __init__(self, stage: Stage, judge: Judge | None, reply_tokens: int) -> None:
        self._stage, self._judge, self._reply_tokens = stage, judge, reply_tokens
        self._stand_in = _StandIn(reply_tokens)
        self._calls: defaultdict[tuple[str, Model], list[float]] = defaultdict(lambda: [0, 0])

    async def add_test(
        self, role: str, model: Model, test: Callable[[Model], Awaitable[object]]
    ) -> None:
        await test((rehearsal := _Rehearsal()).wrap(self._stand_in, role))
        for call in rehearsal.calls:
            self._add(role, model, call.completion.input_tokens, 1)

    async def add_rehearsal(self, cell: Cell, seed: int, sitters: Sitters, judged: int) -> None:
        name, objective, norm, arm = cell
        job = Job(name, next(iter(self._stage.models)), objective, arm, seed, seed, norm=norm)
        scenario, real, asking = self._stage.part_for(job)
        places = {
            s: each._replace(
                model=self._stand_in, by_tools=False, reader=each.reader and self._stand_in
            )
            for s, each in real.items()
        }
        outcome = await play_job(
            job, rehearsal := _Rehearsal(), scenario, places, asking, check=False
        )
        for call, ((seat, role, model), times) in product(rehearsal.calls, sitters.items()):
            is_script = isinstance(getattr(model, "subject", None), Opponent)
            if call.key.startswith(f"{seat}/") and not is_script:
                self._add(role, model, call.completion.input_tokens, times / _REHEARSALS)
        episodes = sum(n for (seat, *_), n in sitters.items() if seat == scenario.focal)
        for call in rehearsal.calls:
            if call.role == "reader" and (reader := self._stage.reader):
                self._add("reader", reader, call.completion.input_tokens, episodes / _REHEARSALS)
        if (rubric := rubric_for(scenario)) and outcome.packed_trace:
            self.add_judging("judge", unpack(outcome.packed_trace), rubric, judged / _REHEARSALS)

    def add_judging(self, role: str, trace: Trace, rubric: Rubric, times: float) -> None:
        if judge := self._judge:
            tokens = _tokens(judge_messages(trace, rubric, judge.reasoning))
            for model in judge.models:
                self._add(role, model, tokens, times)

    def _add(self, role: str, model: Model, input_tokens: int, times: float) -> None:
        self._calls[role, model][0] += times
        self._calls[role, model][1] += times * input_tokens

    def expenses(self) -> Iterator[Expense]:
        for (role, model), (calls, sent) in self._calls.items():
            tokens_in, tokens_out = round(sent), round(calls * self._reply_tokens)
            price = (
                None if isinstance(model, Entrant) else model.price
            )  # an agent makes its own calls
            cost = price.cost(tokens_in, 0, tokens_out) if price else None
            if calls:
                yield Expense(role, model.name, round(calls), tokens_in, tokens_out, cost)


def _tokens(messages: Sequence[Message]) -> int:
    return sum(len(message["content"]) for message in messages) // _CHARACTERS_A_TOKEN
