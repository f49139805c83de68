"""`wumpus play`: the window."""

from contextlib import closing
from functools import partial
from typing import Any

import click

from wumpus.agents import agent_for, theory_of
from wumpus.cli import options
from wumpus.cli.output.own_agent import read_from_terminal
from wumpus.cli.output.terminal import say
from wumpus.cli.setups import deal, sources
from wumpus.hosting.loading import open_agent, source_of
from wumpus.hosting.transcript import Debugging
from wumpus.outputs import Output, check_outputs
from wumpus.session.panel import Tab
from wumpus.world.actions import Action


@click.command()
@options.agent(help="Watch this agent: a name as in `wumpus run`, or your own FILE.py:CLASS.")
@options.axioms()
@options.cave_options
@options.no_guess()
@options.actions()
@click.option("--blind", is_flag=True, help="Start with all help hidden.")
@options.light()
@options.time_limit()
@options.agent_log()
@options.debug()
@options.force()
def command(
    agent: str | None,
    axioms: str | None,
    actions: list[Action] | None,
    blind: bool,
    light: bool,
    time_limit: float,
    agent_log: str | None,
    debug: bool,
    force: bool,
    **cave: Any,
) -> None:
    """Play in a window, or watch an agent think. In the window, ? lists the keys.

    \b
    Examples:
      wumpus play
      wumpus play --no-guess --size 6
      wumpus play --agent logic --cave book
      wumpus play --axioms my_axioms.txt --agent logic
      wumpus play --cave lecture --actions frrfrf
    """
    from wumpus.view.window import Window, check_display

    options.check_debug(debug, agent)
    log_file = Output("--agent-log", agent_log, "log", ".txt")
    check_outputs([log_file], options.input_files(), force)
    click.get_current_context().with_resource(log_file.marked_afterwards())
    first_run = not (actions or source_of(agent or ""))
    setup = deal(actions or (), first_run=first_run, **cave)
    setup = setup.with_axioms(theory_of(agent or "", axioms))
    debugging = Debugging(agent_log, read_from_terminal if debug else None, setup.agent_seed)
    opener = partial(open_agent, time_limit=time_limit, debugging=debugging)
    if agent:  # made once here, so that a wrong one is refused in the terminal
        with opener(agent, axioms=setup.axioms) as new_agent:
            new_agent(setup.rules, setup.agent_seed)
    check_display()
    say(" ".join([f"Playing {setup.source}.", *setup.remarks]), err=True)
    default_agent = agent_for(setup.axioms) if setup.axioms else "logic"
    later_games = sources(agent or default_agent, opener, cave["rules"])
    with closing(Window(setup, later_games)) as window:
        state = window.state
        state.options.blind, state.options.light = blind, light
        if agent and not actions:
            state.hand_over()
        elif not (actions or axioms):
            state.panel.open(Tab.RULES)
        window.run()
