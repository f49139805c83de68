"""`wumpus run`: one episode."""

import json
from typing import Any

import click

from wumpus.agents import make_agent, theory_of
from wumpus.cli import dealing, options
from wumpus.cli.output.command_lines import command_line, script_arguments
from wumpus.cli.output.drawing import LEGEND
from wumpus.cli.output.narration import Narrator, summary
from wumpus.cli.output.own_agent import (
    Moves,
    OwnAgentNarrator,
    findings_on_stderr,
    on_stderr,
    read_from_terminal,
)
from wumpus.cli.output.streams import finishing_regardless
from wumpus.cli.output.terminal import progress_bar, say
from wumpus.episode.attribution import disclaimer
from wumpus.episode.false_axioms import false_axioms
from wumpus.episode.hindsight import final_beliefs
from wumpus.episode.own_agent import OwnAgent
from wumpus.episode.runner import Episode, Script, play
from wumpus.episode.temporal_thoughts import deductions, observer_by
from wumpus.episode.thoughts import Observer
from wumpus.episode.trace import Trace, save_trace
from wumpus.errors import InputError
from wumpus.hosting.loading import TIME_LIMIT, open_agent, source_of
from wumpus.hosting.transcript import Debugging
from wumpus.outputs import Output, check_outputs
from wumpus.wording import printable
from wumpus.world.actions import Action, Agent
from wumpus.world.game import Game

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
    if explain and (quiet or as_json):
        raise InputError("--explain is part of the narration, which --quiet and --json leave out")
    options.check_debug(debug, agent)
    dump_format = ".cnf" if dump_kb and dump_kb.lower().endswith(".cnf") else ".txt"
    trace_file = Output("--trace", trace, "trace", ".json")
    dump_file = Output("--dump-kb", dump_kb, "dump", dump_format)
    log_file = Output("--agent-log", agent_log, "log", ".txt")
    inputs = options.input_files(cave["cave"], agent) | {"the axioms": axioms}
    check_outputs([trace_file, dump_file, log_file], inputs, force)
    watched = not (quiet or as_json or source_of(agent) or actions is not None or then_error)
    deal = dealing.deal(first_run=watched, **cave)
    theory = theory_of(agent, axioms)
    context = click.get_current_context()
    if trace or dump_kb or agent_log:
        context.with_resource(finishing_regardless())
    context.with_resource(log_file.marked_afterwards())
    if theory:
        player = make_agent(agent, deal.rules, deal.agent_seed, engine, theory)
    else:
        debugging = Debugging(agent_log, read_from_terminal if debug else None, deal.agent_seed)
        opened = open_agent(agent, engine, time_limit, debugging)
        player = context.with_resource(opened)(deal.rules, deal.agent_seed)
    name: str | None = agent
    arguments = [] if agent == "logic" else ["--agent", agent]
    if time_limit != TIME_LIMIT:
        arguments += ["--time-limit", f"{time_limit:g}"]
    if actions is not None or then_error:
        actions = actions or []
        player, name = Script(actions, "the agent failed here" if then_error else None), None
        arguments = script_arguments("".join(actions), then_error)
        if theory and theory.has_time:
            arguments += ["--agent", agent]
    start = Game.start(deal.cave, deal.rules)
    moves = play(start, player)

    own = OwnAgent.of(player)
    width, height = deal.cave.size
    in_full = not (quiet or as_json) and (
        explain
        or width * height <= MOST_NARRATED
        or (actions is not None and len(actions) <= MOST_NARRATED)
    )
    if own and not in_full:
        moves = on_stderr(start, moves, own)
    narrator = OwnAgentNarrator(own, explain) if own else Narrator(explain)
    if not (quiet or as_json):
        narrator.line("Cave", str(deal))
        if deal.chosen:
            narrator.line("", dealing.CHOSEN, style="dim")
        narrator.line("Player", f"the {name} agent" if name else "the actions given")
        if in_full:
            observer = observer_by(deal.rules, engine, theory)
            if isinstance(narrator, OwnAgentNarrator):
                moves = narrator.narrated(start, moves, observer)
            else:
                if note := disclaimer(name):
                    narrator.line("Note", note, style="yellow")
                moves = narrated(start, moves, player, observer, narrator)
        elif not debug:  # a progress bar would draw over the debugger
            moves = summarised(moves, width * height, player, narrator)
    episode = Episode.of(start, moves)

    dealing.warn_of_unplayed(actions or [], len(episode.actions))
    if trace:
        save_trace(Trace(episode, name, theory), trace)
        trace_file.mark()
    if dump_kb:
        from wumpus.kb_files import save_kb

        if own and own.has_base:
            save_kb(own.base(), dump_kb, own.comments())
        else:
            beliefs = final_beliefs(episode, engine, theory)
            for sentence in beliefs.supposed():  # the file must answer as the agent would
                beliefs.kb.tell(sentence)
            comments = [disclaimer(name), *deductions(beliefs, getattr(player, "plans", ()))]
            save_kb(beliefs.kb, dump_kb, filter(None, comments))
        dump_file.mark()
    if own and (quiet or as_json):
        findings_on_stderr(own)
    false = false_axioms(theory, episode) if theory and axioms else []
    if as_json:
        lines = {"false_axioms": [one.instance.axiom.line for one in false]} if axioms else {}
        click.echo(json.dumps(as_document(episode, name, deal.seed) | lines))
    elif quiet:
        outcome = f"error, {printable(episode.error)}" if episode.error else episode.outcome
        click.echo(
            f"{outcome}: score {summary(episode)}; seed {deal.seed}, {deal.rules.name} rules"
        )
        for one in false:
            say(str(one))
    else:
        if axioms:
            arguments += ["--axioms", axioms]
        if engine != "sat":
            arguments += ["--engine", engine]
        if explain:
            arguments.append("--explain")
        narrator.ending(episode, false, command_line("run", *deal.arguments, *arguments))


def narrated(
    start: Game, moves: Moves, player: Agent, observer: Observer, narrator: Narrator
) -> Moves:
    """Pass the moves on, and print the reasoning that follows each."""
    narrator.axioms(observer.beliefs.theory)
    narrator.line("Map", *LEGEND.splitlines())
    narrator.thought(0, start, observer.update(None, start.percept), observer)
    plan, unplanned = None, []
    try:
        for step, (action, game) in enumerate(moves, 1):
            if (latest := getattr(player, "plan", None)) is None:
                unplanned.append(action)
            elif latest is not plan:
                narrator.plan(plan := latest)
            if not (game.outcome and game.outcome.deadly):
                thought = observer.update(action, game.percept)
                if thought.told:
                    narrator.actions(unplanned)
                    unplanned = []
                    narrator.thought(step, game, thought, observer)
            yield action, game
    finally:  # an agent may fail
        narrator.actions(unplanned)


def summarised(moves: Moves, cells: int, player: Agent, narrator: Narrator) -> Moves:
    """Pass the moves on behind a progress bar, and then say why the agent gave up, if it did."""
    visited = set()
    with progress_bar("Cells visited", cells) as show:
        for step, move in enumerate(moves):
            visited.add(move[1].cell)
            if step % 256 == 0:
                show(completed=len(visited))
            yield move
    if (plan := getattr(player, "plan", None)) and plan.why_give_up:
        narrator.line("Gave up", plan.why_give_up, style="yellow")


def as_document(episode: Episode, agent: str | None, seed: int) -> dict[str, Any]:
    rules = episode.rules
    return {
        "score": episode.score,
        "outcome": episode.outcome,
        "error": episode.error,
        "actions": "".join(episode.actions),
        "cells_visited": episode.cells_visited,
        "agent": agent,
        "seed": seed,
        "rules": rules.name,
        "width": episode.cave.width,
        "height": episode.cave.height,
        "pit_probability": rules.pit_probability if rules.pit_count is None else None,
        "pit_count": rules.pit_count,
        "wumpuses": rules.wumpuses,
        "golds": rules.golds,
        "arrows": rules.arrows,
        "golds_held": episode.golds_held,
    }
