"""`wumpus play`: the window."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from wumpus.agents import agent_for, make_agent, theory_of
from wumpus.cli import dealing, options
from wumpus.cli.output.own_agent import read_from_terminal
from wumpus.cli.output.terminal import say
from wumpus.episode.trace import load_trace
from wumpus.errors import InputError
from wumpus.files import read_text
from wumpus.hosting.loading import open_agent, source_of
from wumpus.hosting.transcript import Debugging
from wumpus.outputs import Output, check_outputs
from wumpus.reasoning.temporal.beliefs import beliefs_by
from wumpus.reasoning.theory import Theory, load_axioms
from wumpus.reasoning.ways import built_in
from wumpus.session.game.players import recording
from wumpus.session.game.setup import CaveForm, Opener, Setup, Sources
from wumpus.session.panel import Tab
from wumpus.world.actions import Action
from wumpus.world.formats.cave_files import read_cave_file, sample_names
from wumpus.world.formats.picture_format import is_one_line
from wumpus.world.formats.rules_files import load_rules
from wumpus.world.grid import MAX_SIDE

light_option = click.option(
    "--light", is_flag=True, help="The light theme, for projectors and print."
)


@click.command()
@options.agent(help="Watch this agent: a name as in `wumpus run`, or your own FILE.py:CLASS.")
@options.axioms()
@options.cave_options
@options.no_guess()
@options.actions(help="Walk through these, a phase at a time: f, l, r, g, s, c.")
@click.option("--blind", is_flag=True, help="Start with all help hidden.")
@light_option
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
    inputs = options.input_files(cave["cave"], agent) | {"the axioms": axioms}
    check_outputs([log_file], inputs, force)
    click.get_current_context().with_resource(log_file.marked_afterwards())
    first_run = not (actions or source_of(agent or ""))
    setup = deal(actions or (), first_run=first_run, **cave)
    setup = with_axioms(setup, theory_of(agent or "", axioms))
    debugging = Debugging(agent_log, read_from_terminal if debug else None, setup.agent_seed)
    opener = partial(open_agent, time_limit=time_limit, debugging=debugging)
    if agent and axioms:
        make_agent(agent, setup.rules, axioms=setup.axioms)  # it may take no axioms
    elif agent:
        with opener(agent) as new_agent:  # a wrong name is refused here, not in the window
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


def deal(actions: Sequence[Action] = (), **cave: Any) -> Setup:
    dealt = dealing.deal(**cave)
    source = Path(dealt.file).name if dealt.file else dealt.seed_in_words
    if is_one_line(dealt.file or ""):
        source = "a typed cave"  # its picture would give it away
    script = recording(actions, "as given") if actions else None
    remarks = [dealing.CHOSEN] if dealt.chosen else []
    return Setup(dealt.cave, dealt.rules, source, dealt.agent_seed, script, len(actions), remarks)


def with_axioms(setup: Setup, axioms: str | Theory | None) -> Setup:
    """The game with those axioms, if any are given and they can be used in its cave."""
    if axioms is None:
        return setup
    theory = beliefs_by(setup.rules, axioms=load_axioms(axioms)).theory
    return setup._replace(axioms=None if theory is built_in(setup.rules) else theory)


def from_trace(path: str) -> Setup:
    episode, agent, axioms = load_trace(path)
    script = recording(episode.actions, agent or "as recorded", episode.error)
    length = len(episode.actions) + bool(episode.error)  # a failure is a step of its own
    return Setup(episode.cave, episode.rules, Path(path).name, 0, script, length, axioms=axioms)


def sources(agent: str = "logic", opener: Opener = open_agent, rules: str | None = None) -> Sources:
    """The `rules` of the command line hold for later caves. A trace keeps its own."""
    return Sources(partial(_deal_as_typed, rules), partial(_open_file, rules), opener, agent)


def _deal_as_typed(given_rules: str | None, form: CaveForm, no_guess: bool) -> Setup:
    rules = form.rules or None
    # In the largest cave, whatever the rules count has room.
    if given_rules and rules == load_rules(given_rules, (MAX_SIDE, MAX_SIDE)).name:
        rules = given_rules  # which may be a file
    try:
        pits = float(form.pits.replace(",", ".")) if form.pits else None
    except ValueError:
        raise InputError(f"a pit probability is a number like 0.2, not {form.pits!r}") from None
    return deal(
        no_guess=no_guess,
        size=options.parse_size(form.size) if form.size else None,
        pits=pits,
        seed=_whole_number("a seed", form.seed),
        cave=None,
        rules=rules,
        wumpuses=_whole_number("the number of wumpuses", form.wumpuses),
        golds=_whole_number("the number of golds", form.golds),
        arrows=_whole_number("the number of arrows", form.arrows),
        pit_count=_whole_number("a pit count", form.pit_count),
    )


def _whole_number(what: str, text: str) -> int | None:
    if text and not text.isdecimal():
        raise InputError(f"{what} is a whole number, not {text!r}")
    return int(text) if text else None


def _open_file(rules: str | None, path: str) -> Setup:
    if path.lower() not in sample_names() and read_text(path).lstrip().startswith("{"):
        return from_trace(path)
    setup = deal(size=None, pits=None, seed=None, cave=path, rules=rules)
    return setup._replace(remarks=read_cave_file(path).warnings)
