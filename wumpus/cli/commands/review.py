"""`wumpus review`: bad luck and bad reasoning, told apart."""

import json
from typing import Any

import click
from rich.table import Table
from rich.text import Text

from wumpus.cli import options
from wumpus.cli.output.narration import Narrator, summary
from wumpus.episode.appraisal import NOTABLE_COST, Appraisal, appraise, why_unpriced
from wumpus.episode.false_axioms import false_axioms
from wumpus.episode.review import Mistake, find_mistakes
from wumpus.episode.trace import Trace, load_trace
from wumpus.reasoning.theory import shipped
from wumpus.wording import figure

MOST_ROWS = 20
NOTABLE_LUCK = 5  # points
POINTS = "+z.1f"


@click.command()
@click.argument("trace", type=options.parse_path)
@click.option("--all", "everything", is_flag=True, help="List every mistake and every step.")
@options.as_json()
def command(trace: str, everything: bool, as_json: bool) -> None:
    """Separate bad luck from bad reasoning, move by move.

    Each action in the TRACE file is judged by what logic knew when it was taken. In a small cave
    of known size, you also see the expected points that each decision cost.

    \b
    Example:
      wumpus run --cave book --actions ff --trace game.json
      wumpus review game.json
    """
    loaded = load_trace(trace)
    episode = loaded.episode
    mistakes, appraisal = find_mistakes(episode), appraise(episode)
    own_axioms = None if loaded.axioms is shipped("temporal") else loaded.axioms
    false = false_axioms(own_axioms, episode) if own_axioms else []
    if as_json:
        lines = {"false_axioms": [one.instance.axiom.line for one in false]} if own_axioms else {}
        click.echo(json.dumps(as_document(loaded, mistakes, appraisal) | lines))
        return
    narrator = Narrator()
    player = f", played by the {loaded.agent} agent" if loaded.agent else ""
    width, height = episode.cave.size
    rules = ", ".join([*episode.rules.unusual, f"{episode.rules.name} rules"])
    narrator.line("Game", f"{width}×{height} cave, {rules}{player}")
    narrator.line("Outcome", f"{episode.outcome}: {episode.ending}")
    if episode.error:
        narrator.line("Cause", episode.error)
    narrator.line("Score", summary(episode))
    if own_axioms:
        narrator.line("Axioms", f"{own_axioms.name}; mistakes are judged by the built-in ones")
        narrator.line("False", *map(str, false), style="red")
    narrator.console.print()
    list_mistakes(mistakes, everything, narrator)
    narrator.console.print()
    if appraisal:
        list_points(appraisal, episode.score, everything, narrator)
    elif reason := why_unpriced(episode.rules):
        narrator.line("Points", f"None: {reason}.")
    elif episode.actions:
        narrator.line("Points", "Decisions are priced only in small caves whose size is told.")


def list_mistakes(mistakes: list[Mistake], everything: bool, narrator: Narrator) -> None:
    if not mistakes:
        narrator.line("Mistakes", "none: no action went against what logic knew", style="green")
        return
    shown = mistakes
    if len(mistakes) > MOST_ROWS and not everything:
        shown = mistakes[: MOST_ROWS - 1] + mistakes[-1:]  # the last may have been fatal
    narrator.line("Mistakes", _counted(len(shown), len(mistakes)))
    table = _table("Step>", "Kind", "What logic knew")
    for mistake in shown:
        table.add_row(str(mistake.step), Text(mistake.kind, "bold red"), mistake.reason)
    narrator.console.print(table)


def list_points(appraisal: Appraisal, score: int, everything: bool, narrator: Narrator) -> None:
    parts = [
        (appraisal.expected, "expected from the first percept, with the best play"),
        (-appraisal.cost, "skill: given up by decisions"),
        (appraisal.luck, "luck: how the cave turned out"),
    ]
    if appraisal.unplayed:
        parts.append((appraisal.unplayed, "the game was cut short"))
    parts.append((score, "the score"))
    narrator.line("Points", *(f"{figure(points, POINTS):>8}  {words}" for points, words in parts))
    shown = appraisal.decisions
    if not everything:
        notable = [d for d in shown if d.cost >= NOTABLE_COST or abs(d.luck) >= NOTABLE_LUCK]
        shown = sorted(sorted(notable, key=lambda d: -d.cost - abs(d.luck))[:MOST_ROWS])
    if not shown:
        return
    narrator.console.print()
    narrator.line("Steps", _counted(len(shown), len(appraisal.decisions)))
    table = _table("Step>", "Action", "Cost>", "Better", "Luck>")
    for step, action, best, cost, luck in shown:
        blame = (f"{cost:.1f}", best.words) if cost >= NOTABLE_COST else ("", "")
        table.add_row(str(step), action.words, *blame, figure(luck, POINTS) if luck else "")
    narrator.console.print(table)


def as_document(
    trace: Trace, mistakes: list[Mistake], appraisal: Appraisal | None
) -> dict[str, Any]:
    return {
        "mistakes": [mistake._asdict() for mistake in mistakes],
        "score": trace.episode.score,
        "outcome": trace.episode.outcome,
        "agent": trace.agent,
        "points": appraisal
        and {
            "expected": appraisal.expected,
            "cost": appraisal.cost,
            "luck": appraisal.luck,
            "unplayed": appraisal.unplayed,
            "decisions": [decision._asdict() for decision in appraisal.decisions],
        },
    }


def _table(*headings: str) -> Table:
    """A heading that ends in > is of numbers."""
    table = Table(box=None, header_style="dim")
    for heading in headings:
        table.add_column(heading.rstrip(">"), justify="right" if ">" in heading else "left")
    return table


def _counted(shown: int, total: int) -> str:
    return f"{total:,}" if shown == total else f"{shown} of {total:,}; --all lists the rest"
