"""The results of `wumpus eval`, in the terminal."""

from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from wumpus.cli.output.terminal import plain_console
from wumpus.evaluation.batch.request import Lineup
from wumpus.evaluation.report.results import Standings
from wumpus.evaluation.report.table import about_optimum, columns, number, trouble, verdict
from wumpus.wording import one_line

MOST_WORST_SHOWN = 6


def print_results(
    lineup: Lineup, table: Sequence[Standings], written: Sequence[Path], repeat: str
) -> None:
    """Print the tables, the worst episodes, and where the rest is to be found."""
    console = plain_console()
    console.soft_wrap = True
    console.print(_text(str(lineup)))
    for standings in table:
        console.print(Text(f"\n{standings.title}", "bold"))
        if standings.scored:
            _print_table(console, standings)
        console.print(_text(verdict(standings)))
        if optimum := about_optimum(standings):
            console.print(optimum)
        for result in standings.results:
            if result.problem:
                console.print(_text(f"{result.agent}: {trouble(result)}", "red"))
    _print_worst(console, table)
    console.print()
    console.print(Text.assemble(("Repeat  ", "bold"), _text(repeat)))
    if written:
        console.print(Text.assemble(("Wrote   ", "bold"), _text(", ".join(map(str, written)))))
    elif lineup.request.agents is not None:
        console.print("Add --out DIR for grades.csv, feedback pages and a report.")


def _print_table(console: Console, standings: Standings) -> None:
    table = Table(
        "Agent", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1)
    )
    shown = columns(standings)
    for column in shown:
        table.add_column(column.heading, justify="right")
    for result in standings.scored:
        table.add_row(_text(result.agent), *(column.cell(result) for column in shown))
    # In a narrow terminal the columns close up and the lines may fold, but nothing is cut short.
    unlimited = console.options.update_width(10_000)
    if console.measure(table, options=unlimited).maximum > console.width:
        table.padding = 0
    table.width = console.measure(table, options=unlimited).maximum
    console.print(table, crop=False)


def _print_worst(console: Console, table: Sequence[Standings]) -> None:
    results = [result for standings in table for result in standings.results if result.worst]
    each = max(1, MOST_WORST_SHOWN // max(len(results), 1))
    worst = [(bad, result.agent) for result in results for bad in result.worst[:each]]
    worst = sorted(worst, key=lambda entry: entry[0].score)[:MOST_WORST_SHOWN]
    if worst:
        console.print(Text("\nWorst episodes", "bold"))
    width = max((len(agent) for _, agent in worst), default=0)
    for bad, agent in worst:
        line = f"{number(bad.score, '.0f'):>5} {bad.outcome:5} {agent:{width}}  "
        console.print(_text(line) + _text(bad.replay or "(too long for a command)", "cyan"))


def _text(words: str, style: str = "") -> Text:
    return Text(one_line(words), style)
