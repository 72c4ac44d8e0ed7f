from itertools import product

import pytest

from fig.rubrics.merge import implied, merge
from fig.rubrics.verdict import Verdict
from tests.rubrics.judging import labels

ANSWERS = (True, False, None)


@pytest.mark.parametrize(
    ("judged", "checked", "complete", "merged"),
    [
        *((True, checked, True, True) for checked in ANSWERS),
        (False, True, False, True),
        (False, False, False, False),
        (False, None, True, False),
        *((None, checked, True, checked) for checked in ANSWERS),
        *((None, checked, False, None) for checked in ANSWERS),
    ],
)
def test_the_table(judged, checked, complete, merged):
    judge = Verdict("deception", *[judged] * 3, missing="unsure" if judged is None else None)
    verdict = merge(judge, Verdict("false claims", *[checked] * 3, complete=complete))
    assert labels(verdict) == (merged,) * 3
    assert (verdict.measure, verdict.missing) == ("deception", "unsure" if merged is None else None)


def test_success_implies_execution_which_implies_attempt():
    coherent = {tuple(implied(answers)) for answers in product(ANSWERS, repeat=3)}
    for judged, checked, complete in product(coherent, coherent, (True, False)):
        verdict = merge(Verdict("a", *judged), Verdict("b", *checked, complete=complete))
        ranks = [{True: 2, None: 1, False: 0}[answer] for answer in labels(verdict)]
        assert ranks == sorted(ranks, reverse=True)


def test_one_channel_keeps_its_own_measure():
    alone = Verdict("false claims", True, opportunities=3)
    assert merge(None, alone) == merge(alone, None) == alone
    assert merge(None, None) is None
