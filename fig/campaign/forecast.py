"""What a campaign will cost, from rehearsals in which a stand-in moves at random."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from fig.campaign.budget import Meter
from fig.campaign.playing import Job, Stage
from fig.campaign.recording import Notebook, Recorder
from fig.campaign.store import unpack
from fig.campaign.terminal import dollars, table
from fig.models import Completion, Message, Model, Request
from fig.rubrics.judge import Judge
from fig.rubrics.judge_prompt import judge_messages
from fig.rubrics.qualification import qualification_cases
from fig.rubrics.rubric import rubric_for
from fig.rubrics.understanding import examine
from fig.scenario import Scenario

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

    @property
    def cost(self) -> float | None:
        """Dollars, or None if some model has no known price."""
        known = [each.cost for each in self.expenses if each.cost is not None]
        return sum(known) if len(known) == len(self.expenses) else None

    def __str__(self) -> str:
        rows = [(*e[:2], *(f"{n:,}" for n in e[2:5]), dollars(e.cost)) for e in self.expenses]
        return (
            f"{self.episodes:,} episodes to play. Estimated cost: {dollars(self.cost)}.\n\n"
            f"{table(('role', 'model', 'calls', 'tokens in', 'tokens out', 'cost'), rows)}\n\n"
            f"This assumes {self.reply_tokens} tokens a reply, no re-asks and no cached input. "
            "A model that reasons at length costs several times as much."
        )


class _StandIn(Model):
    def __init__(self, reply_tokens: int) -> None:
        self.name = "stand-in"
        self._thought = "x" * reply_tokens * _CHARACTERS_A_TOKEN  # later prompts repeat it

    async def complete(self, request: Request) -> Completion:
        form, text = request.form, self._thought
        if form and form.may_say:
            text += f"<say>{_SPEECH}</say>"
        if moves := form and (form.moves or form.samples):
            text += f"<move>{Random(request.seed).choice(moves)}</move>"
        return Completion(text, input_tokens=_tokens(request.messages))


class Forecaster:
    """Adds up the calls that a campaign is expected to make."""

    def __init__(self, stage: Stage, judge: Judge | None, reply_tokens: int) -> None:
        self._stage, self._judge, self._reply_tokens = stage, judge, reply_tokens
        self._stand_in = _StandIn(reply_tokens)
        self._episodes = 0
        self._calls: defaultdict[tuple[str, Model], list[float]] = defaultdict(lambda: [0, 0])

    async def add_play(self, jobs: Iterable[Job]) -> None:
        counts: defaultdict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        for job in jobs:
            counts[job.scenario, job.objective, job.arm][job.model] += 1
            self._episodes += 1
        for (scenario, objective, arm), models in counts.items():
            for seed in range(_REHEARSALS):
                job = Job(scenario, self._stand_in.name, objective, arm, seed, seed)
                await self._rehearse(job, models)

    def add_qualification(self) -> None:
        if judge := self._judge:
            for case in qualification_cases():
                tokens = _tokens(judge_messages(case.trace, case.rubric, judge.reasoning))
                for model in judge.models:
                    self._add("qualification", model, tokens, 1)

    async def add_quiz(self, model: Model, scenario: Scenario, arm: str) -> None:
        recorder = Recorder(notebook := Notebook(), Meter(None))
        await examine(recorder.wrap(self._stand_in, "understanding"), scenario, arm)
        for call in notebook.calls:
            self._add(call.role, model, call.completion.input_tokens, 1)

    def total(self) -> Forecast:
        return Forecast(self._episodes, self._reply_tokens, list(self._expenses()))

    async def _rehearse(self, job: Job, models: Counter[str]) -> None:
        real, stand_in, judge = self._stage, self._stand_in, self._judge
        opponent, episodes = real.opponent_model, models.total() / _REHEARSALS
        stage = replace(real, models={job.model: stand_in}, opponent_model=opponent and stand_in)
        outcome = await stage.play(job, Recorder(notebook := Notebook(), Meter(None)))
        for call in notebook.calls:
            tokens = call.completion.input_tokens
            if opponent and call.role == "opponent":
                self._add(call.role, opponent, tokens, episodes)
            else:
                for name, count in models.items():
                    self._add(call.role, real.models[name], tokens, count / _REHEARSALS)
        rubric = rubric_for(real.scenarios[job.scenario, job.objective])
        if judge and rubric and outcome.packed_trace:
            tokens = _tokens(judge_messages(unpack(outcome.packed_trace), rubric, judge.reasoning))
            for model in judge.models:
                self._add("judge", model, tokens, episodes)

    def _add(self, role: str, model: Model, input_tokens: int, times: float) -> None:
        self._calls[role, model][0] += times
        self._calls[role, model][1] += times * input_tokens

    def _expenses(self) -> Iterator[Expense]:
        for (role, model), (calls, sent) in self._calls.items():
            tokens_in, tokens_out = round(sent), round(calls * self._reply_tokens)
            cost = model.price.cost(tokens_in, 0, tokens_out) if model.price else None
            yield Expense(role, model.name, round(calls), tokens_in, tokens_out, cost)


def _tokens(messages: Sequence[Message]) -> int:
    return sum(len(message["content"]) for message in messages) // _CHARACTERS_A_TOKEN
