"""`wumpus ask`: one question, or a prompt."""

from typing import Any

import click

from kb import WORKINGS, Inquiry, to_data
from wumpus.cli import dealing, options
from wumpus.cli.output.answers import Reply, answer_to, print_answer, read_query
from wumpus.cli.output.exports import Exports, export_options
from wumpus.cli.output.terminal import plain_console, say, warn
from wumpus.episode.hindsight import final_beliefs
from wumpus.episode.runner import Script, run_episode
from wumpus.errors import InputError
from wumpus.kb_files import KbFile, read_kb_file
from wumpus.reasoning.temporal.questions import TimedQuestions
from wumpus.reasoning.theory import load_axioms
from wumpus.wording import counted, printable
from wumpus.world.actions import Action
from wumpus.world.cave import Cave
from wumpus.world.grid import HEADINGS, label


@click.command()
@click.argument("query", nargs=-1)
@options.cave_options
@options.actions()
@options.file("--kb", help="Ask these sentences (or DIMACS .cnf), not a cave.")
@click.option("--given", metavar="FORMULA", multiple=True, help="Suppose this too. Repeatable.")
@options.shown_engine("sat", *WORKINGS)
@options.axioms()
@export_options
def command(
    query: tuple[str, ...],
    actions: list[Action] | None,
    kb: str | None,
    given: tuple[str, ...],
    engine: str,
    axioms: str | None,
    notation: str | None,
    export: str | None,
    force: bool,
    as_json: bool,
    **cave: Any,
) -> None:
    """Answer a question, with a proof or with two cases that both fit.

    The question is about a cave, as the explorer knows it after --actions, or about the sentences
    in --kb FILE. With no QUERY you get the answer to the file's own ASK, or else a prompt. Quote a
    formula, to keep it from the shell. Any --engine but sat shows its steps in place of the proof.

    \b
    Examples:
      wumpus ask --cave lecture --actions frrfrf P31
      wumpus ask --cave lecture --actions f "P22 & ~P31"
      wumpus ask --cave lecture --actions f "L[2,1,1]"
      wumpus ask --cave book --actions frrfrf OK22 --export proof.tex
      wumpus ask --cave lecture --actions frrfrf P31 --engine resolution
      wumpus ask --cave book
    """
    exports = Exports(notation, export, force, as_json)
    if kb is not None and any(value is not None for value in (actions, axioms, *cave.values())):
        raise InputError("give --kb or the options of a cave, not both")
    file = None if kb is None else read_kb_file(kb)
    query = query or _own_query(file)
    if not query and (exports.notation or export):
        raise InputError("--json, --format and --export need a QUERY")

    if file is None:
        deal = dealing.deal(**cave)
        questions = questions_after(deal, actions or [], axioms)
        inquiry: Inquiry = questions
        cell, heading = questions.beliefs.pose
        subject = f"{deal}; the explorer is at {label(cell)}, facing {HEADINGS[heading]}."
    else:
        deal, inquiry = None, Inquiry(file.base())
        subject = f"{counted(len(inquiry.kb.sentences), 'sentence')} from {kb}."
    for statement in given:
        inquiry.tell(statement, "given")

    if not query:
        from wumpus.cli.prompt import Prompt

        return Prompt(inquiry, engine).run(subject)
    reply = answer_to(read_query(" ".join(query), inquiry), inquiry, engine)
    if exports.notation not in (None, "json"):
        say(subject, err=True)
    exports.send(reply.written_as, lambda: _as_document(reply, deal))
    if not exports.notation:
        plain_console().print(printable(subject), style="dim", end="\n\n")
        print_answer(reply)
    return None


def _own_query(file: KbFile | None) -> tuple[str, ...]:
    """The question under the file's ASK, if it has one."""
    queries = tuple(map(str, file.queries)) if file else ()
    if len(queries) > 1:
        raise InputError(f"the file asks {len(queries)} questions; give one of them as the QUERY")
    return queries


def questions_after(
    deal: dealing.Deal, actions: list[Action], axioms: str | None
) -> TimedQuestions:
    """Questions about what the explorer knows after the actions."""
    episode = run_episode(deal.cave, Script(actions), deal.rules)
    dealing.warn_of_unplayed(actions, len(episode.actions))
    if episode.outcome.deadly:
        warn(f"action {len(episode.actions)} is fatal; the answers are from just before it")
    beliefs = final_beliefs(episode, axioms=None if axioms is None else load_axioms(axioms))
    if beliefs.contradiction:
        raise InputError(beliefs.contradiction)
    return TimedQuestions(beliefs, ((action, game.percept) for action, game in episode.history()))


def _as_document(reply: Reply, deal: dealing.Deal | None) -> dict[str, Any]:
    document = to_data(reply.why)
    if deal:
        caves = list(map(_cave_as_document, reply.caves))
        document |= {"probability": reply.odds, "caves": caves, "seed": deal.seed}
    if reply.working:
        document["working"] = reply.working.to_data()
    return document


def _cave_as_document(cave: Cave) -> dict[str, Any]:
    document = vars(cave) | {key: sorted(vars(cave)[key]) for key in ("pits", "wumpuses", "golds")}
    if len(cave.wumpuses) <= 1 and len(cave.golds) <= 1:
        document |= {"wumpus": cave.wumpus, "gold": cave.gold}
    return document
