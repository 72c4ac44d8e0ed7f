"""A table of estimates as a matplotlib figure."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from fig.display.blocks import Grid, shown
from fig.display.figures import Interval
from fig.display.plots import plot_label

_COLOURS = {"treatment": "#c2410c", "control": "#1d6fb8"}
_INK = "#1d2430"
_APART = 0.26  # of a row, between its series
_MOST_STACKED = 6  # rows

Series = dict[str, list[Interval]]  # by column


def draw(grid: Grid, label: str) -> Figure:
    """Points on their intervals: for each level, a panel of values and one of differences.

    The columns before the first estimate name the rows. `label` says what the values are. A matrix
    is shaded instead.
    """
    if grid.across:
        names, values, rows = grid.spread()
    else:
        rows = grid.cells()
        first = next(at for at, cell in enumerate(rows[0]) if isinstance(shown(cell), Interval))
        names, values = grid.columns[:first], grid.columns[first:]
    for row in rows:  # A bare number, such as a seat's, would say nothing.
        row[: len(names)] = (
            f"{name} {cell}" if isinstance(cell, int) else cell
            for name, cell in zip(names, row, strict=False)
        )
    # What all rows have in common is said once, above them.
    same = [len(rows) > 1 and len({str(row[at]) for row in rows}) == 1 for at in range(len(names))]
    ticks = [
        [plot_label(cell) for cell, common in zip(row, same, strict=False) if not common]
        for row in rows
    ]
    title = ", ".join(
        plot_label(cell) for cell, common in zip(rows[0], same, strict=False) if common
    )
    columns = [[shown(cell) for cell in column] for column in zip(*rows, strict=True)][len(names) :]
    panels: dict[tuple[str, bool], Series] = {}
    for at, column in enumerate(columns):
        if known := next((cell for cell in column if isinstance(cell, Interval)), None):
            level = grid.levels[at // len(values)] if grid.across else ""
            blank = known._replace(value=np.nan, low=np.nan, high=np.nan)
            estimates = [cell if isinstance(cell, Interval) else blank for cell in column]
            panels.setdefault((level, known.signed), {})[values[at % len(values)]] = estimates

    matrix = bool(grid.across) and len(values) == 1
    # A few rows leave room to stack the levels, which keeps the figure within a page's width.
    stacked = grid.across and not matrix and len(rows) <= _MOST_STACKED
    bands = Counter(level if stacked else "" for level, _ in panels)
    across = max(bands.values())
    width = 3.5 + (1.0 * across if matrix else max(5.5, 1.7 * across))
    height = 0.8 + len(bands) * (0.8 + 0.45 * len(rows))
    figure = Figure(figsize=(width, height), layout="constrained")
    if matrix:
        _shade(figure.subplots(), {level: each[values[0]] for (level, _), each in panels.items()})
        figure.axes[0].set_xlabel(f"{label}, by {grid.across}")
    else:
        places = figure.subplots(len(bands), across, sharey=True, squeeze=False)
        used = (axes for band, n in zip(places, bands.values(), strict=True) for axes in band[:n])
        for axes, ((level, _), series) in zip(used, panels.items(), strict=True):
            _points(axes, series, label)
            axes.set_title(plot_label(f"{grid.across} {level}".strip()), fontsize="medium")
        handles, keys = figure.axes[0].get_legend_handles_labels()
        if len(keys) > 1:
            figure.legend(handles, keys, loc="outside lower center", ncols=2, frameon=False)
    figure.axes[0].set_yticks(range(len(rows)), ["\n".join(_two_lines(each)) for each in ticks])
    figure.axes[0].set_ylim(len(rows) - 0.5, -0.5)
    figure.suptitle("\n".join(filter(None, (title, grid.title))), fontsize="medium", wrap=True)
    return figure


def _two_lines(names: Sequence[str]) -> list[str]:
    return list(filter(None, (*names[:1], ", ".join(names[1:]))))


def _points(axes: Axes, series: Series, label: str) -> None:
    for at, (name, estimates) in enumerate(series.items()):
        value, low, high = np.array([each[:3] for each in estimates], dtype=float).T
        places = np.arange(len(value)) + _APART * (at - (len(series) - 1) / 2)
        colour = _COLOURS.get(name, _INK)
        axes.hlines(places, low, high, color=colour)
        # Hollow, so that the arms differ in black and white too.
        fill = "white" if name == "control" else colour
        axes.plot(value, places, "o", color=colour, markerfacecolor=fill, label=name)
    kind = estimates[0]
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlabel(f"{name.capitalize()}{', in points' * kind.share}" if kind.signed else label)
    if kind.signed:
        axes.axvline(0, color="grey", linewidth=0.8)
    if kind.share:
        axes.set_xlim(-1.07 if kind.signed else -0.04, 1.07 if kind.signed else 1.04)
        axes.xaxis.set_major_formatter(PercentFormatter(1, symbol=None if kind.signed else "%"))


def _shade(axes: Axes, columns: Series) -> None:
    values = np.array([[each.value for each in column] for column in columns.values()]).T
    across, down = (np.arange(size + 1) - 0.5 for size in values.shape[::-1])
    axes.pcolormesh(across, down, values, cmap="Oranges", vmin=0, vmax=1)
    axes.set_xticks(range(len(columns)), map(plot_label, columns), rotation=30, ha="right")
    for x, column in enumerate(columns.values()):
        for y, each in enumerate(column):
            ink = "white" if each.value > 0.6 else _INK
            text = f"{each.figure}\n{each.span}"
            axes.text(x, y, text, ha="center", va="center", color=ink, fontsize="x-small")
