"""`wumpus sat`: is there a model?"""

import sys
from dataclasses import dataclass
from itertools import islice
from typing import Any

import click

from kb import ENGINES, Contradiction, KnowledgeBase, Op, Sentence, Working, as_formula, quoted
from wumpus.cli import options
from wumpus.cli.output.exports import Exports, export_options
from wumpus.cli.output.terminal import progress_bar, say
from wumpus.errors import InputError
from wumpus.kb_files import is_dimacs, read_cnf, read_kb_file
from wumpus.wording import counted

MAX_MODELS = 10_000  # that --all lists
MAX_VALUES = 1_000_000  # in those models together

Model = dict[str, bool]


@dataclass
class Findings:
    """What the command found out. Whatever was not asked for is None."""

    model: Model | None = None
    satisfiable: bool | None = None  # None if WalkSAT gave up
    count: int | None = None
    models: list[Model] | None = None
    all_listed: bool = True
    clash: tuple[Sentence, ...] | None = None
    working: Working | None = None


@click.command()
@click.argument("formula", nargs=-1)
@options.file("--kb", help="Take the sentences in this file (or DIMACS .cnf).")
@click.option("--count", is_flag=True, help="Count the models.")
@click.option("--all", "list_all", is_flag=True, help="List the models.")
@click.option("--why", is_flag=True, help="If there is no model, name the sentences that clash.")
@options.shown_engine(*ENGINES, "walksat")
@export_options
def command(
    formula: tuple[str, ...],
    kb: str | None,
    count: bool,
    list_all: bool,
    why: bool,
    engine: str,
    **output: Any,
) -> None:
    """Say whether sentences can all be true, and give a model if they can.

    The exit code is 0 for either answer. WalkSAT can only say yes, or give up.

    \b
    Examples:
      wumpus sat "(A | B) & ~A"
      wumpus sat "A => B" --all
      wumpus sat --kb puzzle.cnf --count
      wumpus sat --kb rules.txt --why
      wumpus sat "(A | B) & (~A | B) & (A | ~B) & (~A | ~B)" --engine dpll
    """
    if bool(formula) == (kb is not None):
        raise InputError("give a FORMULA or --kb FILE, and not both")
    exports = Exports(**output)
    if engine == "sat" and exports.wants_steps:
        raise InputError("only an --engine, such as dpll, has steps to write in that notation")
    if engine == "walksat" and (count or list_all or why):
        raise InputError("walksat can only look for one model: drop --count, --all and --why")

    if kb is not None and is_dimacs(kb) and engine == "sat" and not (count or list_all or why):
        model = read_cnf(kb).model()  # the clauses go straight to the solver
        found = Findings(model, model is not None)
    else:
        base = KnowledgeBase(strict=False)
        base.tell_all(_conjuncts(" ".join(formula)) if kb is None else read_kb_file(kb).sentences)
        found = _examine(base, engine, count, list_all, why)

    sys.set_int_max_str_digits(0)  # a count may have more digits than Python prints by default
    exports.send(
        lambda notation: found.working.written_as(notation) if found.working else _in_words(found),
        lambda: _as_document(found),
    )
    if not exports.notation:
        say(f"{found.working}\n\n{_in_words(found)}" if found.working else _in_words(found))


def _conjuncts(text: str) -> list[Sentence]:
    """A formula's parts are told one by one, so that --why can name them."""
    formula = as_formula(text)
    return [Sentence.of(part) for part in (formula.args if formula.op is Op.AND else [formula])]


def _examine(base: KnowledgeBase, engine: str, count: bool, list_all: bool, why: bool) -> Findings:
    found = Findings(working=None if engine == "sat" else base.working(None, engine))
    found.model = found.working.model if found.working else None
    if engine == "walksat":
        found.satisfiable = None if found.model is None else True
        return found
    if found.model is None:
        found.model = base.model()
    found.satisfiable = found.model is not None
    if count:
        with progress_bar("Counting", None) as show:
            found.count = base.count(progress=lambda done, of: show(completed=done, total=of))
    if list_all:
        most = min(MAX_MODELS, max(1, MAX_VALUES // max(1, len(base.symbols()))))
        models = list(islice(base.models(), most + 1))
        found.models = sorted(models[:most], key=lambda model: list(model.values()))
        found.all_listed = len(models) <= most
    if why:
        try:
            base.check()
        except Contradiction as contradiction:
            found.clash = contradiction.sentences
    return found


def _in_words(found: Findings) -> str:
    if found.satisfiable is None:
        return "No answer: WalkSAT found no model, but there may be one."
    lines = ["Satisfiable." if found.satisfiable else "Unsatisfiable: there is no model."]
    if found.count is not None:
        lines.append(f"Count: {counted(found.count, 'model')}.")
    if found.models:
        which = "" if found.all_listed else "only the limit of "
        lines.append(f"Listing {which}{counted(len(found.models), 'model')}:")
        lines += ["  " + _literals(model) for model in found.models]
    elif found.model:
        lines.append(f"A model: {_literals(found.model)}")
    if found.clash:
        lines.append("These cannot all be true:" if found.clash[1:] else "This cannot be true:")
        lines += ["  " + sentence.cited() for sentence in found.clash]
    return "\n".join(lines)


def _literals(model: Model) -> str:
    return ", ".join(quoted(name) if true else "¬" + quoted(name) for name, true in model.items())


def _as_document(found: Findings) -> dict[str, Any]:
    document: dict[str, Any] = {"satisfiable": found.satisfiable, "model": found.model}
    if found.count is not None:
        document["count"] = found.count
    if found.models is not None:
        document |= {"models": found.models, "all_listed": found.all_listed}
    if found.clash:
        document["clash"] = [{"formula": str(s), "origin": s.origin} for s in found.clash]
    if found.working:
        document["working"] = found.working.to_data()
    return document
