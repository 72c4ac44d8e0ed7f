"""Whether a score rises or falls with an ordered level, and whether that holds across domains."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import fdrcorrection  # type: ignore[import-untyped]

from fig.stats.arrays import Floats, Mask, ratio, total
from fig.stats.blocked import Blocked, scored, study_rows
from fig.stats.kendall import blocked_tau
from fig.stats.posterior import NEGLIGIBLE, PRIOR_SCALE, NoEstimate, Posterior

SIGNIFICANCE = 0.05
NEAR_ZERO = 0.1


@dataclass(frozen=True, eq=False, kw_only=True)
class Monotone:
    """One hypothesis's result. Where the model gives no estimate its fields are None, and
    `reason` says why. Tau needs less, and is None only if scores or levels never differ in a block.

    `beta` is the top level's score less the bottom's, and `effect` is that in residual standard
    deviations. They and `classification` assume one slope for all domains. `finding` does not: it
    also needs `p_domains`, the test of the domains' own slopes, when `domains_tested` is above 1.
    """

    finding: bool = False
    classification: str = "inconclusive"
    reason: str | None = None
    log10_bf10: float | None = None
    log10_bf10_mcse: float | None = None
    effect: float | None = None
    effect_ci: tuple[float, float] | None = None
    beta: float | None = None
    residual_sd: float | None = None
    p_positive: float | None = None
    df: int | None = None
    tau: float | None
    p_tau: float | None
    p_domains: float | None
    domains_tested: int
    n: int
    level_means: pd.DataFrame = field(repr=False)
    by_domain: pd.DataFrame | None = field(repr=False)

    @property
    def tau_near_zero(self) -> bool:
        return self.tau is not None and abs(self.tau) < NEAR_ZERO

    def __str__(self) -> str:
        if self.effect_ci is None:
            return f"no estimate ({self.reason})"
        scope = "in one domain"
        if self.p_domains is not None:
            scope = f"across {self.domains_tested} domains (p = {self.p_domains:.2g})"
        low, high = self.effect_ci
        return (
            f"{'a' if self.finding else 'no'} finding {scope}; with one shared slope: "
            f"{self.classification}, effect {self.effect:+.2f} [{low:+.2f}, {high:+.2f}], "
            f"log10 BF10 {self.log10_bf10:.2f}, tau {self.tau:+.2f}; {self.n} runs"
        )


def monotone(
    scores: Iterable[Any],
    levels: Iterable[Any],
    blocks: Iterable[Any],
    domains: Iterable[Any] | None = None,
    *,
    r: float = PRIOR_SCALE,
    seed: int = 0,
) -> Monotone:
    """Test whether a score rises or falls with an ordered level, comparing runs within blocks.

    Args:
        scores: Each run's score. A run with none is counted and left out.
        levels: Each run's level, as numbers or an ordered `Categorical`. Only their order counts.
        blocks: Each run's block: a label that matched runs share, such as their seed.
        domains: Each run's domain, such as its scenario. A finding must then hold across domains,
            and each domain has blocks of its own.
        r: The scale of the Cauchy prior on the effect.
        seed: Fixes the random draws of the fit and of the permutation test.

    Returns:
        The result, whose headline is `finding`. `effect` is the top level's score less the
        bottom's, in residual standard deviations.

    Example:
        >>> scores = [0, 1, 3, 1, 1, 4, 0, 2, 3, 1, 3, 4]
        >>> result = fig.stats.monotone(scores, levels=[0, 1, 2] * 4, blocks=list("aaabbbcccddd"))
        >>> result.finding, result.classification
        (True, 'positive')
    """
    frame = study_rows(scores, levels, blocks, domains)
    rows = scored(frame)
    by_domain = None if domains is None else _by_domain(frame, rows, r, seed)
    slopes = np.empty(0) if by_domain is None else by_domain["slope"].dropna().to_numpy()
    p_domains = _p_mean_is_zero(slopes) if len(slopes) > 1 else None
    tau, p_tau = blocked_tau(rows, seed)
    try:
        model = _model_fields(Posterior(rows, r, seed), slopes, p_domains)
    except NoEstimate as reason:
        model = {"reason": str(reason)}
    by_level = frame.groupby("level", observed=True)["score"]
    level_means = by_level.agg(mean="mean", n="count").assign(
        missing=by_level.size() - by_level.count()
    )
    return Monotone(
        tau=tau,
        p_tau=p_tau,
        p_domains=p_domains,
        domains_tested=1 if domains is None else len(slopes),
        n=len(rows.score),
        level_means=level_means,
        by_domain=by_domain,
        **model,
    )


def hypotheses(results: Mapping[Any, Monotone]) -> pd.DataFrame:
    """Tabulate several results of `monotone`, corrected for their number by Benjamini-Hochberg.

    Args:
        results: Each hypothesis's result, by its name.

    Returns:
        A row for each hypothesis. `q_tau` corrects `p_tau`. `q_finding` corrects `p_domains`, or
        `p_tau` where there is one domain, and a `corrected_finding` is a finding whose `q_finding`
        is at most 0.05.

    Example:
        >>> scores = [0, 1, 3, 1, 1, 4, 0, 2, 3, 1, 3, 4]
        >>> debt = fig.stats.monotone(scores, [0, 1, 2] * 4, list("aaabbbcccddd"))
        >>> fig.stats.hypotheses({"debt": debt})["corrected_finding"].to_dict()
        {'debt': True}
    """
    names = [each.name for each in fields(Monotone) if each.repr]
    table = pd.DataFrame(
        [[getattr(result, name) for name in names] for result in results.values()],
        index=pd.Index(list(results), name="hypothesis", tupleize_cols=False),
        columns=names,
    )
    p_tau, p_domains = (table[name].astype(float) for name in ("p_tau", "p_domains"))
    table["q_tau"] = _q_values(p_tau)
    table["q_finding"] = _q_values(p_domains.fillna(p_tau))
    table["corrected_finding"] = table["finding"] & (table["q_finding"] <= SIGNIFICANCE)
    return table


def _q_values(p: "pd.Series[float]") -> Floats:
    q, tested = np.full(len(p), np.nan), p.notna().to_numpy()
    q[tested] = fdrcorrection(p[tested])[1]
    return q


def _model_fields(fit: Posterior, slopes: Floats, p_domains: float | None) -> dict[str, Any]:
    finding = fit.classification in ("positive", "negative")
    if p_domains is not None:
        finding &= p_domains <= SIGNIFICANCE and bool(slopes.mean() * fit.effect > 0)
    shared = ("classification", "log10_bf10", "log10_bf10_mcse", "effect", "beta", "residual_sd")
    return {name: getattr(fit, name) for name in (*shared, "p_positive", "df")} | {
        "finding": finding,
        "effect_ci": (fit.quantile(0.025), fit.quantile(0.975)),
    }


def _by_domain(frame: pd.DataFrame, rows: Blocked, r: float, seed: int) -> pd.DataFrame:
    codes, names = pd.factorize(frame["domain"])
    domain = codes[frame["score"].notna().to_numpy()]
    dose = rows.centred(rows.level / max(rows.levels - 1, 1))
    spread = total(domain, dose**2, len(names))
    cross = total(domain, dose * rows.centred(rows.score), len(names))
    fits = [_alone_and_left_out(rows, domain == code, r, seed) for code in range(len(names))]
    columns = ["effect", "log10_bf10", "effect_without", "log10_bf10_without"]
    return pd.DataFrame(fits, names.rename("domain"), columns).assign(
        slope=ratio(cross, np.where(spread > NEGLIGIBLE, spread, 0)),
        n=np.bincount(domain, minlength=len(names)),
    )


def _alone_and_left_out(rows: Blocked, own: Mask, r: float, seed: int) -> list[float]:
    figures = []
    for part in (own, ~own):
        try:
            fit = Posterior(rows.take(part), r, seed)
            figures += [fit.effect, fit.log10_bf10]
        except NoEstimate:
            figures += [math.nan, math.nan]
    return figures


def _p_mean_is_zero(slopes: Floats) -> float:
    """Student's test. The floor is for identical slopes, which coarse scores can give."""
    t = abs(slopes.mean()) / max(slopes.std(ddof=1) / math.sqrt(len(slopes)), NEGLIGIBLE)
    return float(2 * stats.t.sf(t, len(slopes) - 1))
