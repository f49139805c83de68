"""The report's plots, as SVG."""

import warnings
from collections.abc import Callable, Sequence
from io import BytesIO
from math import ceil
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from wumpus.evaluation.report.results import Result, Standings
from wumpus.wording import one_line

INK, MUTED = "#1f2933", "#7b8794"
OUTCOME_COLOURS = {
    "gold": "#e6a700",
    "left": "#c5d3e0",
    "limit": "#6d8bab",
    "pit": "#b5402f",
    "eaten": "#7a3e9d",
    "error": INK,
}
LINE_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a3e9d", INK]
LONGEST_LABEL = 28

STYLE: Any = {
    "font.size": 9,
    "text.parse_math": False,  # a name may hold dollar signs
    "svg.fonttype": "none",  # the browser has the letters of every name
    "svg.hashsalt": "wumpus",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": MUTED,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "grid.color": "#e4e7eb",
    "legend.frameon": False,
}


def scores_and_outcomes(standings: Standings) -> bytes:
    """Each agent's mean score beside a bar of its outcomes."""
    results = standings.scored

    def draw(figure: Figure) -> None:
        left, right = figure.subplots(1, 2, sharey=True)
        _scores(left, results)
        _outcomes(right, results)
        figure.legend(loc="outside lower right", ncols=7, handlelength=1.2, columnspacing=1.2)

    return _svg(draw, height=1.2 + (0.3 if len(results) < 12 else 0.19) * len(results))


def sweep(table: Sequence[Standings]) -> bytes:
    """The mean along what was swept. If both were, there is a panel for each pit probability."""
    cells = [result for standings in table for result in standings.scored]
    totals = dict.fromkeys((result.agent for result in cells), 0.0)
    for result in cells:
        totals[result.agent] += result.mean or 0
    leaders = sorted(totals, key=totals.__getitem__, reverse=True)[: len(LINE_COLOURS)]
    sizes = list(dict.fromkeys((result.width, result.height) for result in cells))
    sizes.sort(key=lambda size: (size[0] or 0) * (size[1] or 0))
    by_size = len(sizes) > 1
    panels: list[float | None] = [None]
    if by_size:  # pits that are counted have no probability, and one panel
        panels = sorted({result.pit_probability for result in cells}, key=lambda pits: pits or 0)
    across = min(len(panels), 3)
    down = ceil(len(panels) / across)

    def place(result: Result) -> float:
        if by_size:
            return sizes.index((result.width, result.height))
        return result.pit_probability or 0

    def draw(figure: Figure) -> None:
        first = None
        for index, pits in enumerate(panels, 1):
            axes = figure.add_subplot(down, across, index, sharey=first)
            first = first or axes
            shown = sorted(
                (r for r in cells if not by_size or r.pit_probability == pits), key=place
            )
            for agent, colour in zip(leaders, LINE_COLOURS, strict=False):
                line = [result for result in shown if result.agent == agent]
                means, margins = _means(line)
                axes.errorbar(
                    [*map(place, line)], means, margins, fmt="o-", ms=4, capsize=2, c=colour
                )
            axes.grid(axis="y")
            axes.set_xlabel("Size" if by_size else "Pit probability")
            if by_size:
                axes.set_xticks(range(len(sizes)), [f"{w}×{h}" for w, h in sizes])
                axes.set_title("" if pits is None else f"Pit probability {pits:g}")
        assert first
        first.set_ylabel("Mean score")
        lines: Any = first.containers
        title = f"The best {len(leaders)}" if len(leaders) < len(totals) else None
        figure.legend(lines, map(_label, leaders), loc="outside right upper", title=title)

    return _svg(draw, height=0.4 + 2.8 * down)


def _scores(axes: Axes, results: Sequence[Result]) -> None:
    means, margins = _means(results)
    axes.errorbar(means, range(len(results)), xerr=margins, fmt="o", ms=4, capsize=3, c="#0072b2")
    if results[0].optimum is not None:
        axes.axvline(results[0].optimum, color="#009e73", linestyle="--", lw=1, label="optimum")
    axes.set_yticks(range(len(results)), [_label(result.agent) for result in results])
    axes.set_ylim(len(results) - 0.5, -0.5)
    axes.set_title("Mean score, with its 95% interval" if any(margins) else "Mean score")
    axes.grid()


def _outcomes(axes: Axes, results: Sequence[Result]) -> None:
    so_far = [0.0] * len(results)
    for outcome, colour in OUTCOME_COLOURS.items():
        if any(shares := [result.outcomes[outcome] for result in results]):
            axes.barh(range(len(results)), shares, 0.7, so_far, color=colour, label=outcome)
            so_far = [a + b for a, b in zip(so_far, shares, strict=True)]
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(left=False)
    axes.set_title("Outcomes")


def _means(results: Sequence[Result]) -> tuple[list[float], list[float]]:
    margins = [(r.ci95[1] - r.ci95[0]) / 2 if r.ci95 else 0 for r in results]
    return [result.mean or 0 for result in results], margins


def _label(name: str) -> str:
    name = one_line(name)
    return name if len(name) <= LONGEST_LABEL else f"…{name[1 - LONGEST_LABEL :]}"


def _svg(draw: Callable[[Figure], None], height: float) -> bytes:
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure, file = Figure((9, height), layout="constrained"), BytesIO()
        draw(figure)
        figure.savefig(
            file, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    return file.getvalue()
