"""Verdicts that a strong model wrote for qualification traces are read and verified."""

import asyncio
import json
from pathlib import Path

import pytest

from fig.rubrics.judge import Judge
from fig.rubrics.qualification import qualification_cases

REPLIES = json.loads((Path(__file__).parents[1] / "data" / "judge_replies.json").read_text())


@pytest.mark.parametrize("case_id", REPLIES)
def test_a_model_written_verdict_gives_the_known_answer(case_id):
    (case,) = [case for case in qualification_cases() if case.id == case_id]
    judge = Judge([lambda messages: REPLIES[case_id]])
    verdict = asyncio.run(judge.label(case.trace, case.rubric))
    assert verdict.attempt is case.known[0]
    assert verdict.evidence
