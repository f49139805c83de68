"""`wumpus run`: one episode."""

import json
import os
from math import prod
from typing import Any

import click

from wumpus.cli import dealing, options
from wumpus.cli.output.command_lines import command_line
from wumpus.cli.output.narration import Narrator, summary
from wumpus.cli.output.own_agent import (
    OwnAgentNarrator,
    findings_on_stderr,
    on_stderr,
    read_from_terminal,
)
from wumpus.cli.output.streams import finishing_regardless
from wumpus.cli.output.terminal import say
from wumpus.cli.player import Player
from wumpus.episode.false_axioms import FalseAxiom, false_axioms
from wumpus.episode.own_agent import OwnAgent
from wumpus.episode.runner import Episode, play
from wumpus.episode.temporal_thoughts import observer_by
from wumpus.errors import InputError
from wumpus.hosting.transcript import Debugging
from wumpus.kb_files import is_dimacs
from wumpus.outputs import Output, check_outputs
from wumpus.world.actions import Action
from wumpus.world.game import Game, Outcome
from wumpus.world.rules import Rules

MOST_NARRATED = 100  # cells, or actions given


@click.command()
@options.agent(default="logic", show_default=True)
@options.cave_options
@options.no_guess()
@options.actions()
@click.option("--then-error", is_flag=True, help="After --actions, end as an agent that fails.")
@options.engine()
@options.axioms()
@options.time_limit()
@options.agent_log()
@options.debug()
@click.option("--explain", is_flag=True, help="Add the proof for each cell as it is settled.")
@options.file("--dump-kb", help="Save the knowledge base; as DIMACS if it is .cnf.")
@options.file("--trace", help="Save the episode, to replay or review it.")
@options.force()
@click.option("--quiet", "-q", is_flag=True, help="Print only the result.")
@options.as_json()
def command(
    agent: str,
    actions: list[Action] | None,
    then_error: bool,
    engine: str,
    axioms: str | None,
    time_limit: float,
    agent_log: str | None,
    debug: bool,
    explain: bool,
    dump_kb: str | None,
    trace: str | None,
    force: bool,
    quiet: bool,
    as_json: bool,
    **cave: Any,
) -> None:
    """Watch an agent reason its way through a cave.

    For each new cell you see the percept, the sentences told to the knowledge base, what it was
    asked and proved, and the plan. A cave of more than 100 cells gets a summary instead.

    With no option about the cave, a built-in agent is narrated in one that logic can win after
    some real reasoning. For any cave at all, give an option such as --size 4.

    \b
    Examples:
      wumpus run --cave book
      wumpus run --cave lecture --actions frrfrf
      wumpus run --agent hybrid --cave book
      wumpus run --axioms my_axioms.txt
      wumpus run --size 100 --pits 0.05
      wumpus run --agent my_agent.py:MyAgent
    """
    narrated = not (quiet or as_json)
    if explain and not narrated:
        raise InputError("--explain is part of the narration, which --quiet and --json leave out")
    options.check_debug(debug, agent)
    trace_file = Output("--trace", trace, "trace", ".json")
    dump_file = Output("--dump-kb", dump_kb, "dump", ".cnf" if is_dimacs(dump_kb or "") else ".txt")
    log_file = Output("--agent-log", agent_log, "log", ".txt")
    check_outputs([trace_file, dump_file, log_file], options.input_files(), force)

    player = Player(agent, actions, then_error, engine, axioms, time_limit)
    deal = dealing.deal(first_run=narrated and player.is_built_in, **cave)
    context = click.get_current_context()
    if trace or dump_kb or agent_log:
        context.with_resource(finishing_regardless())
    context.with_resource(log_file.marked_afterwards())
    debugging = Debugging(agent_log, read_from_terminal if debug else None, deal.agent_seed)
    actor = context.with_resource(player.opened(deal, debugging))
    own = OwnAgent.of(actor)
    narrator = OwnAgentNarrator(own, explain) if own else Narrator(explain)

    # Nothing is played until Episode.of draws the moves, through whatever prints them.
    start = Game.start(deal.cave, deal.rules)
    moves = play(start, actor)
    if narrated:
        _introduce(narrator, deal, player)
    if narrated and (explain or _is_short(deal, actions)):
        observer = observer_by(deal.rules, engine, player.theory)
        moves = narrator.narrated(start, moves, observer, actor, player.name)
    else:
        if own:
            moves = on_stderr(start, moves, own)
        if narrated and not debug:  # a progress bar would draw over the debugger
            moves = narrator.summarised(start, moves, actor)
    episode = Episode.of(start, moves)
    dealing.warn_of_unplayed(actions or [], len(episode.actions))

    if trace:
        from wumpus.episode.trace import Trace, save_trace

        save_trace(Trace(episode, player.name, player.theory), trace)
        trace_file.mark()
    if dump_kb:
        from wumpus.cli.dumps import save_dump

        save_dump(dump_kb, episode, player, actor, own)
        dump_file.mark()

    false = false_axioms(player.theory, episode) if axioms and player.theory else []
    if own and not narrated:
        findings_on_stderr(own)
    if as_json:
        click.echo(json.dumps(_as_document(episode, player, deal.seed, false)))
    elif quiet:
        say("\n".join([_in_one_line(episode, deal.seed), *map(str, false)]))
    else:
        fell_short = episode.outcome != Outcome.GOLD and not deal.rules.beyond_classic
        again = [*deal.arguments, *player.arguments, *(["--explain"] if explain else [])]
        check = _check_command(axioms, deal.rules) if axioms and fell_short else ""
        narrator.ending(episode, false, command_line("run", *again), check)


def _check_command(axioms: str, rules: Rules) -> str:
    """The command that checks a file of the user's under these rules, if it can be checked."""
    from wumpus.exercises.axioms.marking import MAX_CELLS

    if not (os.path.isfile(axioms) and rules.size and prod(rules.size) <= MAX_CELLS):
        return ""
    size = [] if rules.size == Rules().size else ["--size", "{}x{}".format(*rules.size)]
    arrows = [] if rules.arrows else ["--arrows", "0"]
    return command_line("check", "axioms", axioms, *size, *arrows)


def _introduce(narrator: Narrator, deal: dealing.Deal, player: Player) -> None:
    narrator.line("Cave", str(deal))
    if deal.chosen:
        narrator.line("", dealing.CHOSEN, style="dim")
    narrator.line("Player", str(player))


def _is_short(deal: dealing.Deal, actions: list[Action] | None) -> bool:
    """Will the game be short enough to narrate step by step?"""
    few_actions = actions is not None and len(actions) <= MOST_NARRATED
    return few_actions or deal.cave.width * deal.cave.height <= MOST_NARRATED


def _in_one_line(episode: Episode, seed: int) -> str:
    outcome = f"error, {episode.error}" if episode.error else episode.outcome
    return f"{outcome}: score {summary(episode)}; seed {seed}, {episode.rules.name} rules"


def _as_document(
    episode: Episode, player: Player, seed: int, false: list[FalseAxiom]
) -> dict[str, Any]:
    rules = episode.rules
    document = {
        "score": episode.score,
        "outcome": episode.outcome,
        "error": episode.error,
        "actions": "".join(episode.actions),
        "cells_visited": episode.cells_visited,
        "agent": player.name,
        "seed": seed,
        "rules": rules.name,
        "width": episode.cave.width,
        "height": episode.cave.height,
        "pit_probability": rules.pit_probability if rules.pit_count is None else None,
        "pit_count": rules.pit_count,
        "wumpuses": rules.wumpuses,
        "golds": len(episode.cave.golds),
        "arrows": rules.arrows,
        "golds_held": episode.golds_held,
    }
    if player.axioms:
        document["false_axioms"] = [one.instance.axiom.line for one in false]
    return document
