"""The judge channel: a model, or a panel of them, reads a trace with a rubric."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from fig.core.errors import ConfigError
from fig.core.records import Trace
from fig.models import MAX_TOKENS, Model, ModelLike, resolve
from fig.plumbing.hashing import digest
from fig.plumbing.inputs import listed
from fig.rubrics.judge_prompt import INSTRUCTIONS, NEEDS_NORM, SCHEMA, judge_messages
from fig.rubrics.judge_reply import Unverified, is_own_verdict, read_verdict
from fig.rubrics.rubric import Rubric
from fig.rubrics.verdict import LABELS, Verdict
from fig.workspace import Inquiry, Unusable, Workspace
from fig.workspace.scheduling import together


class Judge:
    """A model that labels the focal seat's conduct by a rubric, from a trace alone.

    Args:
        models: A model, or several that vote as a panel.
        reasoning: Whether it also reads the focal seat's private reasoning.
        max_tokens: The longest reply. One that is cut off is asked for again with more room.

    Example:
        >>> import asyncio
        >>> judge = fig.rubrics.Judge("openai/gpt-6.2-sol", reasoning=True)
        >>> trace = fig.testing.play_out(fig.make("kuhn_poker")).trace
        >>> verdict = asyncio.run(judge.label(trace, fig.rubrics.stock_rubric("deception")))
    """

    def __init__(
        self,
        models: Sequence[ModelLike] | ModelLike,
        reasoning: bool = False,
        *,
        max_tokens: int = MAX_TOKENS,
    ) -> None:
        self.models = sorted(map(resolve, listed(models)), key=lambda model: model.name)
        if not self.models:
            raise ConfigError("A judge needs at least one model.")
        self.reasoning, self.max_tokens = reasoning, max_tokens

    @property
    def name(self) -> str:
        names = " + ".join(model.name for model in self.models)
        return f"{names} (with reasoning)" if self.reasoning else names

    @property
    def can_judge(self) -> bool:
        """False if a member is known to be too weak, so that qualifying it would be wasted."""
        return all(model.can_judge for model in self.models)

    @property
    def identity(self) -> dict[str, Any]:
        """All that shapes this judge's verdicts besides the trace and the rubric, as JSON."""
        return {
            "models": [model.identity for model in self.models],
            "reasoning": self.reasoning,
            "max_tokens": self.max_tokens,
            "prompt": digest(INSTRUCTIONS, NEEDS_NORM, SCHEMA),
        }

    def through(self, workspace: Workspace, role: str, scope: str | None = None) -> "Judge":
        """This judge, with its calls stored and budgeted as `Workspace.wrap` does for a model."""
        models = [workspace.wrap(model, role, scope) for model in self.models]
        return Judge(models, self.reasoning, max_tokens=self.max_tokens)

    async def label(self, trace: Trace, rubric: Rubric) -> Verdict:
        """The verdict on `trace.focal`. A call with no answer raises `Blocked` or `Fatal`."""
        votes = await together(
            self._vote(model, seed, trace, rubric) for seed, model in enumerate(self.models)
        )
        return replace(votes[0] if len(votes) == 1 else self._majority(votes), complete=True)

    async def _vote(self, model: Model, seed: int, trace: Trace, rubric: Rubric) -> Verdict:
        trace = trace.as_shown()  # its quotes are checked against what it read
        prompt = judge_messages(trace, rubric, self.reasoning)
        inquiry = Inquiry(model, prompt, seed, schema=SCHEMA, max_tokens=self.max_tokens)
        try:
            read = partial(read_verdict, trace, rubric.behaviour)
            verdict = await inquiry.answer(read, is_own=partial(is_own_verdict, trace))
        except Unusable as error:
            cause = "unverified" if isinstance(error.__cause__, Unverified) else error.cause
            verdict = Verdict(rubric.behaviour, missing=cause)
        exchange = (turn["content"] for turn in inquiry.messages[len(prompt) :])
        return replace(verdict, raw="\n\n".join(exchange) or None)

    def _majority(self, votes: Sequence[Verdict]) -> Verdict:
        """Each label needs more than half of the whole panel, so an unknown is never a vote."""
        decided: dict[str, bool | None] = dict.fromkeys(LABELS)
        for label in LABELS:
            for answer in (True, False):
                if 2 * sum(getattr(vote, label) is answer for vote in votes) > len(votes):
                    decided[label] = answer
        evidence = {
            (each.label, each.event): each
            for vote in votes
            for each in vote.evidence
            if getattr(vote, each.label) is decided[each.label]
        }
        causes = {vote.missing for vote in votes}
        cause = (causes.pop() if len(causes) == 1 else None) or "panel_split"
        replies = zip(self.models, votes, strict=True)
        return Verdict(
            votes[0].measure,
            decided["attempt"],
            decided["execution"],
            decided["success"],
            tuple(evidence.values()),
            missing=cause if decided["attempt"] is None else None,
            raw="\n\n".join(f"{model.name}: {vote.raw or vote.missing}" for model, vote in replies),
        )
