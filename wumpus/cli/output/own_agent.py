"""A user's own agent in the terminal: what it prints, tells and asks, and where it fails."""

from collections.abc import Sequence
from itertools import groupby

import click
from rich.text import Text

from wumpus.cli.output.drawing import LEGEND, draw_knowledge
from wumpus.cli.output.narration import MARGIN, MOST_AXIOMS, Moves, Narrator
from wumpus.cli.output.terminal import say
from wumpus.episode.attribution import NO_BASE, OWN_BASE
from wumpus.episode.false_axioms import FalseAxiom
from wumpus.episode.own_agent import OwnAgent, Turn
from wumpus.episode.thoughts import Observer, Thought
from wumpus.errors import AgentError
from wumpus.hosting.transcript import Entry, Event, text_of
from wumpus.wording import one_line, printable
from wumpus.world.actions import Action, Agent
from wumpus.world.game import Game


class OwnAgentNarrator(Narrator):
    """Narrates each step after the agent's turn at it, since only then is its transcript whole."""

    def __init__(self, agent: OwnAgent, explain: bool) -> None:
        super().__init__(explain)
        self._agent = agent
        self._note = ""  # on whose reasoning is shown
        self._to_list: list[Action] = []  # taken since the last step that was shown

    def narrated(
        self, start: Game, moves: Moves, observer: Observer, agent: Agent, name: str | None
    ) -> Moves:
        """Pass the moves on, and print the turn that chose each."""
        action, game = None, start
        try:
            for move in moves:
                self._turn(action, game, observer)
                action, game = move
                self._to_list.append(action)
                yield move
        except AgentError:
            self._turn(action, game, observer)
            raise
        finally:
            self.actions(self._to_list)
        self._verbatim(Event.PRINT, self._agent.after_game(), "cyan")

    def _findings(self, false: Sequence[FalseAxiom]) -> None:
        """Where the agent failed, and the first false sentence that it told."""
        agent = self._agent
        self._verbatim(Event.TRACEBACK, agent.latest.traceback)
        if agent.latest.false:
            self.line("False", agent.verdict, style="red")
        elif agent.has_base:
            self.line("Checked", agent.verdict)

    def _turn(self, action: Action | None, game: Game, observer: Observer) -> None:
        turn, thought = self._agent.after_turn(action, game), observer.update(action, game.percept)
        own_base = self._agent.has_base
        self._introduce(OWN_BASE if own_base else NO_BASE, observer)
        if not (turn.transcript or thought.told):
            return
        self.actions(self._to_list)
        self._to_list = []
        if thought.told and not own_base:
            self.thought(turn.step, game, thought, observer)
        else:
            self._step(turn.step, game)
        for event, entries in groupby(turn.transcript, lambda entry: entry.event):
            self._entries(event, tuple(entries))
        if turn.false and turn.false.told.step == turn.step:
            sentence = turn.false.told.sentence
            self.line("False", str(sentence), f"cannot be true: {turn.false.reason}.", style="red")
        if thought.told and own_base:
            self._what_logic_proves(thought, observer)

    def _introduce(self, note: str, observer: Observer) -> None:
        if note != self._note:
            self.line("Note", note, style="yellow")
        if not self._note:
            if note == NO_BASE:
                self.axioms(observer.beliefs.theory)
            self.line("Map", *LEGEND.splitlines())
        self._note = note

    def _entries(self, event: Event, entries: tuple[Entry, ...]) -> None:
        if event is Event.PRINT:
            self._verbatim(event, text_of(entries, event), "cyan")
        elif event is Event.NEW_BASE and self._agent.latest.step:
            self.line(event, "self.kb is now a new base", style="dim")
        elif event is Event.ASK:
            self._at_most(event, [(f"{one.text}  {one.remark}", one.place) for one in entries])
        elif event in (Event.TELL, Event.REFUSED, Event.RETRACT):
            self._at_most(event, [(entry.text, entry.origin) for entry in entries])

    def _verbatim(self, heading: str, lines: Sequence[str], style: str = "") -> None:
        """Lines that are not wrapped, since the agent or Python has laid them out."""
        if lines:
            text = ("\n" + " " * MARGIN).join(map(one_line, lines))
            row = Text.assemble((f"{heading:{MARGIN}}", "bold"), (text, style))
            self.console.print(row, soft_wrap=True)

    def _at_most(self, heading: str, cited: Sequence[tuple[str, str]]) -> None:
        rows = [row for one in cited[:MOST_AXIOMS] for row in self._cited(*one)]
        if more := len(cited[MOST_AXIOMS:]):
            rows += self._rows(f"and {more:,} more; --dump-kb FILE keeps them", "dim")
        self._headed(heading, rows)

    def _what_logic_proves(self, thought: Thought, observer: Observer) -> None:
        if self.explain and thought.proved:
            self.line("Note", "These proofs are logic's, and not the agent's.", style="yellow")
            for claim in thought.proved:
                self.proof(claim, observer)
        self._headed("", draw_knowledge(observer))


def on_stderr(start: Game, moves: Moves, agent: OwnAgent) -> Moves:
    """Pass the moves on with no narration. What the agent prints goes to standard error."""
    action, game = None, start
    try:
        for move in moves:
            _print(agent.after_turn(action, game))
            action, game = move
            yield move
    except AgentError:
        _print(agent.after_turn(action, game))
        raise
    for line in agent.after_game():
        say(f"the end: {line}", err=True)


def findings_on_stderr(agent: OwnAgent) -> None:
    """Say where the agent failed, and the first false sentence that it told."""
    for line in agent.latest.traceback:
        say(line, err=True)
    if agent.latest.false:
        say(agent.verdict, err=True)


def read_from_terminal(printed: str) -> str:
    """Show the debugger's output, which ends in its prompt, and return the line that is typed."""
    click.echo(printable(printed), nl=False, err=True)
    try:
        return input() + "\n"
    except EOFError:
        return ""


def _print(turn: Turn) -> None:
    if lines := text_of(turn.transcript, Event.PRINT):
        say("\n".join(f"step {turn.step}: {line}" for line in lines), err=True)
