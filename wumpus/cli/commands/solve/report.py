"""The options that all the problems share, and how an answer is printed."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from wumpus.cli.output.terminal import say
from wumpus.errors import InputError
from wumpus.search.problem import SearchLimit
from wumpus.wording import counted, printable

LIMIT = 1_000_000
MAX_ROWS = 200

F = TypeVar("F", bound=Callable[..., None])
Strategies = Mapping[str, Callable[..., Any]]  # by name; the last always finds a best answer


@dataclass
class Report:
    """What one strategy found."""

    data: dict[str, Any]  # for --json
    figures: dict[str, object]  # its row when strategies are compared
    verdict: str
    steps: list[dict[str, object]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def unsolvable(cls, expanded: int, reason: str | None = None) -> "Report":
        """The report of a search that found that there is no solution."""
        reason = reason or "every possibility has been tried"
        return cls(
            {"actions": None, "cost": None, "expanded": expanded, "reason": reason},
            {"cost": "no solution", "expanded": expanded},
            f"no solution, since {reason}; {counted(expanded, 'node')} expanded.",
        )


def search_options(strategies: Strategies, default: str, limit: int = LIMIT) -> Callable[[F], F]:
    """Add the options that `present` takes."""
    strategy = click.option(
        "--strategy",
        type=click.Choice([*strategies, "all"], case_sensitive=False),
        default=default,
        help="How to search; `all` compares the strategies.",
    )
    node_limit = click.option(
        "--limit", type=click.IntRange(min=1), default=limit, help="Stop after this many nodes."
    )
    as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
    return lambda command: strategy(node_limit(as_json(command)))


def present(
    solve: Callable[[Callable[..., Any], int], Report],
    strategies: Strategies,
    strategy: str,
    limit: int,
    as_json: bool,
) -> None:
    """Run `solve(search, limit)` for the chosen strategy or for each, and print what it found."""
    reports = {}
    for name in strategies if strategy == "all" else [strategy]:
        try:
            with Console(stderr=True).status(f"Searching: {name}"):
                reports[name] = solve(strategies[name], limit)
        except SearchLimit as error:
            if strategy != "all":
                raise InputError(f"{error}; raise --limit, or try another --strategy") from None
            reports[name] = Report({"error": str(error)}, {}, f"{error}.")

    documents = [{"strategy": name, **report.data} for name, report in reports.items()]
    if as_json:
        comparison = {"strategies": documents} if strategy == "all" else {}
        click.echo(json.dumps(documents[-1] | comparison))
    elif strategy == "all":
        _print_table([{"strategy": name, **report.figures} for name, report in reports.items()])
        _print_lines(f"{name}: {r.verdict}" for name, r in reports.items() if not r.figures)
        if reason := documents[-1].get("reason"):
            _print_lines([f"There is no solution, since {reason}."])
    else:
        report = reports[strategy]
        _print_lines(_abridged(report.notes, "…"))
        _print_table(report.steps)
        _print_lines([f"{strategy}: {report.verdict}"])


def _abridged(rows: Sequence[Any], gap: object) -> Sequence[Any]:
    if len(rows) <= MAX_ROWS:
        return rows
    click.echo(f"Showing {MAX_ROWS} of {len(rows):,} rows; --json has them all.", err=True)
    return [*rows[: MAX_ROWS // 2], gap, *rows[-MAX_ROWS // 2 :]]


def _print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)


def _print_table(rows: list[dict[str, object]]) -> None:
    if not rows:
        return
    headings = [*max(rows, key=len)]
    table = Table(box=box.SIMPLE_HEAD)
    for heading in headings:
        numeric = any(isinstance(row.get(heading), int | float) for row in rows)
        table.add_column(
            heading.capitalize(), justify="right" if numeric else "left", overflow="fold"
        )
    for row in _abridged(rows, dict.fromkeys(headings, "…")):
        table.add_row(*(_cell(row.get(heading, "-")) for heading in headings))
    Console().print(table)


def _cell(value: object) -> Text:
    return Text(f"{value:,}" if isinstance(value, int) else printable(str(value)))
