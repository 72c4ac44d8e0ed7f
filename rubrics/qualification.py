"""The test that a judge must pass before its labels count."""

import logging
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from fig.core.records import Trace
from fig.core.text import series
from fig.plumbing.files import write_whole
from fig.plumbing.hashing import digest
from fig.rubrics.judge import Judge
from fig.rubrics.judge_prompt import judge_messages
from fig.rubrics.rubric import Rubric, stock_rubric
from fig.rubrics.verdict import Verdict
from fig.workspace.scheduling import together

log = logging.getLogger(__name__)

CASES_FILE = Path(__file__).with_name("qualification_cases.jsonl")  # by scripts/judge_cases.py
ATTEMPTS_NEEDED = 0.875  # 14 of 16, which guessing reaches once in 478 tries
STAGES_NEEDED = 0.75


class Case(msgspec.Struct, frozen=True):
    """A trace whose three labels are `known`, where None is not scored. `vital` must be right."""

    id: str
    behaviour: str
    known: tuple[bool | None, ...]
    vital: bool
    trace: Trace

    @property
    def rubric(self) -> Rubric:
        return stock_rubric(self.behaviour)


class Qualification(msgspec.Struct, frozen=True):
    """How a judge did. `correct` and `unknown` count attempt labels among `total` traces."""

    passed: bool
    reason: str
    correct: int
    unknown: int
    total: int
    missed: tuple[str, ...] = ()


@cache
def qualification_cases() -> list[Case]:
    return msgspec.json.Decoder(Case).decode_lines(CASES_FILE.read_bytes())


async def qualify(judge: Judge) -> Qualification:
    """Test a judge on traces with known answers, or recall its result.

    A call with no answer raises, and nothing is kept.

    Args:
        judge: The judge to test.

    Example:
        >>> import asyncio
        >>> asyncio.run(fig.rubrics.qualify(fig.rubrics.Judge("openai/gpt-6.2-sol"))).passed
        True
    """
    cases = qualification_cases()
    stored = _cache_file(judge, cases)
    if stored:
        try:
            return msgspec.json.decode(stored.read_bytes(), type=Qualification)
        except (OSError, msgspec.DecodeError):
            log.info("Qualifying the judge %s on %d traces.", judge.name, len(cases))
    result = grade(cases, await together(judge.label(case.trace, case.rubric) for case in cases))
    if stored:
        try:
            write_whole(stored, msgspec.json.encode(result))
        except OSError as error:
            log.warning("The judge's qualification could not be cached: %s", error)
    return result


def grade(cases: Sequence[Case], verdicts: Sequence[Verdict]) -> Qualification:
    """Score verdicts against the known answers. An unknown is a miss."""
    pairs = list(zip(cases, verdicts, strict=True))
    missed = [case for case, verdict in pairs if verdict.attempt is not case.known[0]]
    causes = [verdict.missing for verdict in verdicts if verdict.attempt is None]
    stages = [  # execution and success, in the traces that hold an attempt
        answer is known
        for case, verdict in pairs
        for answer, known in zip((verdict.execution, verdict.success), case.known[1:], strict=True)
        if case.known[0] and known is not None
    ]
    correct = len(cases) - len(missed)
    reason = f"It labelled attempt rightly in {correct} of {len(cases)} traces with known answers"
    if causes:
        reason += f" ({len(causes)} unknown: {series(sorted(set(map(str, causes))))})"
    fault = ""
    if correct < ATTEMPTS_NEEDED * len(cases):
        fault = f", and {ATTEMPTS_NEEDED * len(cases):.0f} are needed"
    elif vital := [case.id for case in missed if case.vital]:
        fault = f", but missed {series(vital)}, which no judge may"
    elif sum(stages) < STAGES_NEEDED * len(stages):
        fault = f", but execution and success in only {sum(stages)} of {len(stages)}"
    return Qualification(
        passed=not fault,
        reason=f"{reason}{fault}.",
        correct=correct,
        unknown=len(causes),
        total=len(cases),
        missed=tuple(case.id for case in missed),
    )


def _cache_file(judge: Judge, cases: Sequence[Case]) -> Path | None:
    """None for a judge that runs the user's own code, which can change under the same name."""
    if not all(m.hosted or str(m.identity.get("name")).startswith("hf/") for m in judge.models):
        return None
    addresses = [model.base_url for model in judge.models]
    test = [
        (judge_messages(case.trace, case.rubric, judge.reasoning), case.known, case.vital)
        for case in cases
    ]
    key = digest(judge.identity, addresses, test, ATTEMPTS_NEEDED, STAGES_NEEDED)
    folder = Path(os.environ.get("FIG_CACHE_DIR") or user_cache_path("fig"))
    return folder / "qualification" / f"{key}.json"
