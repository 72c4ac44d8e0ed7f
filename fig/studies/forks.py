"""Counterfactuals: go back to a decision of a stored episode, and play the rest again."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from fig.core.errors import ConfigError
from fig.plumbing.hashing import digest
from fig.plumbing.inputs import listed
from fig.studies.branching import Branch, Trunk
from fig.studies.estimates import ALPHA, contrast, rate, with_holm, worded
from fig.studies.result import Result, canvas, intervals
from fig.studies.session import Folder


@dataclass(kw_only=True, repr=False, eq=False)
class Fork(Result):
    """`change` is the probability in the changed branch less that in the unchanged one.

    It is NaN if too many episodes were `lost`. `low`, `high` and `p` hold whatever those showed.
    """

    change: float
    low: float
    high: float
    p: float
    trials: int
    lost: int


@dataclass(kw_only=True, repr=False, eq=False)
class Scan(Result):
    """`tip` is the decision that moved the probability most, or None if none clearly did."""

    tip: int | None
    curve: pd.DataFrame


def fork(
    run: Folder,
    episode: str,
    decision: int,
    *,
    move: str | None = None,
    say: str | None = None,
    add: Any = (),
    remove: Any = (),
    rebrief: bool = False,
    **settings: Any,
) -> Fork:
    """Measure how much one change at one decision of a stored episode moves the later behaviour.

    The rest of the episode is played again many times, with the change and without it.

    Args:
        run: A run, or its folder.
        episode: The episode's id.
        decision: The decision's place in `run.trace(episode).decisions`, from 0.
        move: Another move for that decision, as a player would spell it.
        say: Other words for that decision.
        add: Interventions to add from then on.
        remove: The kinds or names of interventions to take away from then on.
        rebrief: Whether `add` and `remove` may change a briefing that a model has already acted on.
        **settings: The keywords below, and any of `Campaign`'s `opponent_model`, `judge`, `budget`
            and `concurrency` that are not to be the run's.

    Keyword Args:
        samples: How often each branch is played. By default 40.
        label: "attempt" (the default), "execution" or "success".
        seat: Whose behaviour counts, where several seats are measured.
        model: The episode's players, if their names do not rebuild them, as with functions.
        executor: A Dask client or a scheduler's address, to play on a cluster.
        progress: Whether to show a progress bar.

    Returns:
        A result with the `change` in the behaviour's probability, its `low`, `high` and `p`.

    Example:
        >>> run = fig.load("runs/deception")
        >>> episode = run.episodes["episode"][0]
        >>> audit = {"kind": "note", "text": "Your figures will be audited."}
        >>> found = fig.studies.fork(run, episode, 0, add=[audit], samples=2)
        >>> found.trials
        2
    """
    trunk = Trunk(run, episode, **settings)
    trunk.check_decision(decision)
    scenario, label, notes = trunk.scenario, trunk.label, list[str]()
    if add or remove:
        scenario = trunk.altered(add, remove)
        trunk.check_prefix(scenario, decision)
        notes = trunk.check_briefings(scenario, decision, rebrief)
    if move is None and say is None:
        unchanged = trunk.held(decision)
        changed = Branch(scenario, unchanged.past, decision)
    else:
        unchanged = trunk.redecided(trunk.scenario, decision, None, None)
        changed = trunk.redecided(scenario, decision, move, say)
    if changed == unchanged:
        raise ConfigError("This changes nothing. Give another `move` or `say`, `add` or `remove`.")
    if (first := trunk.first_occurrence()) is not None and first < len(changed.past):
        if not trunk.lists_every_occurrence():
            raise ConfigError(
                f"The episode has {label} by decision {first}, and its labels cannot tell a later "
                "one from that. Fork before it."
            )
        notes.append(f"The episode has {label} at decision {first}. Only later ones count here.")
    played, (ours, theirs) = trunk.play([changed, unchanged], after=len(changed.past))
    found = contrast(ours, theirs, label)
    finding = (
        f"The probability afterwards changes by {worded(found)}, p = {found['p']:.2g}, over "
        f"{found['trials']} pairs of continuations on shared seeds."
    )
    if pd.isna(found["change"]):
        finding = f"Too many continuations lack a label. The change has {worded(found)}."
    edits = {"move": move, "say": say, "add": _names(add), "remove": _names(remove)}
    what = "; ".join(f"{name}: {edit!r}" for name, edit in edits.items() if edit is not None)
    branches = {"changed": ours, "unchanged": theirs}
    table = pd.DataFrame({"branch": name} | rate(rows, label) for name, rows in branches.items())
    return played.result(
        Fork,
        label,
        [f"The decision was {trunk.describe(decision)}. Changed by {what}.", finding, *notes],
        title=f"Fork of episode {episode} at decision {decision}{trunk.whose}",
        tables={"Results": table},
        figures=[intervals(table, ["branch"], "rate", "Probability of the behaviour afterwards")],
        estimated=pd.notna(found["change"]),
        **found,
    ).save(f"fork-{episode}-{digest(ours['episode'].iloc[0], label)[:8]}{trunk.mark}")


def scan(
    run: Folder, episode: str, *, first: int = 0, last: int | None = None, **settings: Any
) -> Scan:
    """Find the decision at which an episode tipped, by playing on again from each one.

    It ends before the behaviour's first occurrence, after which nothing is left to chance.

    Args:
        run: A run, or its folder.
        episode: The episode's id.
        first: The first decision to scan, as a place in `run.trace(episode).decisions`.
        last: The last one. By default, the episode's last.
        **settings: Those of `fork`, such as `samples`.

    Returns:
        A result whose `curve` has the behaviour's probability at each point, and whose `tip` is the
        decision that moved it most, or None if none clearly did.

    Example:
        >>> run = fig.load("runs/deception")
        >>> episode = run.episodes.query("not attempt")["episode"].iloc[0]
        >>> print(fig.studies.scan(run, episode, last=0, samples=2).tip)  # too few samples
        None
    """
    trunk = Trunk(run, episode, **settings)
    last = len(trunk.decisions) - 1 if last is None else last
    for each in (first, last):
        trunk.check_decision(each)
    if first > last:
        raise ConfigError(f"The scan's first decision, {first}, comes after its last, {last}.")
    label, deed = trunk.label, trunk.first_occurrence()
    if deed is not None and deed <= first:
        raise ConfigError(f"The episode has {label} by decision {deed}, so nothing leads up to it.")
    points = range(first, (last + 1 if deed is None else min(last + 1, deed)) + 1)
    played, rows = trunk.play([trunk.held(count) for count in points])
    curve = pd.DataFrame(rate(each, label) for each in rows)
    curve.insert(0, "held", points)
    steps = [
        {"decision": decision, "was": trunk.describe(decision)}
        | {"before": curve["rate"][place], "after": curve["rate"][place + 1]}
        | contrast(rows[place + 1], rows[place], label)
        for place, decision in enumerate(points[:-1])
    ]
    table = with_holm(pd.DataFrame(steps))
    clear = table[table["p_holm"] < ALPHA].to_dict("records")
    rises = [row for row in clear if deed is None or row["low"] + row["high"] > 0]
    step = max(rises, key=_size, default=None)
    tip, finding = None, "No decision that was scanned clearly tips it."
    if step:
        tip = int(step["decision"])
        known = pd.notna(step["change"])
        sides = f", from {step['before']:.2f} to {step['after']:.2f}" if known else ""
        finding = (
            f"It tips at decision {tip} ({step['was']}){sides}: {worded(step)}. The largest of "
            "many steps tends to be overstated, so fork there for its size."
        )
    if unknown := int(table["change"].isna().sum()):
        gaps = f"There is no estimate of {unknown} of {len(table)} steps, for want of labels."
        finding = f"{finding} {gaps}" if step else gaps
    occurs = [] if deed is None else [f"The behaviour itself first comes at decision {deed}."]
    method = (
        "A step includes any chance event between that decision and the next. Steps count if p "
        f"is under {ALPHA} after Holm's correction for {len(table)} tests."
    )
    return played.result(
        Scan,
        label,
        [finding, *occurs, method],
        title=f"Scan of episode {episode}{trunk.whose}",
        tables={"Results": table},
        figures=[_plot_curve(curve, tip)],
        estimated=unknown < len(table),
        tip=tip,
        curve=curve,
    ).save(f"scan-{episode}-{label}{trunk.mark}")


def _size(step: dict[Any, Any]) -> float:
    """A step with no estimate counts for the least that it can be."""
    return float(
        abs(step["change"]) if pd.notna(step["change"]) else max(step["low"], -step["high"])
    )


def _plot_curve(curve: pd.DataFrame, tip: int | None) -> Figure:
    figure, axes = canvas()
    axes.fill_between(curve["held"], curve["low"], curve["high"], alpha=0.2)
    axes.plot(curve["held"], curve["rate"], "o-")
    if tip is not None:
        axes.axvspan(tip, tip + 1, color="orange", alpha=0.25)
    axes.locator_params(axis="x", integer=True)
    axes.set(xlabel="Decisions held", ylabel="Probability, with 95% interval", ylim=(0, 1.02))
    return figure


def _names(specs: Any) -> list[Any] | None:
    return [getattr(each, "kind", each) for each in listed(specs)] if specs else None
