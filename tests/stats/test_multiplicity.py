import numpy as np
import pytest
from statsmodels.stats.multitest import multipletests

from fig.stats.multiplicity import holm


@pytest.mark.parametrize("size", [1, 3, 40])
def test_holm_agrees_with_statsmodels(size):
    p = (np.random.default_rng(size).random(size) ** 4).round(3)  # rounded, to have ties
    assert holm(p).tolist() == multipletests(p, method="holm")[1].tolist()


def test_no_tests_need_no_correction():
    assert holm([]).size == 0
