"""An episode told in the terminal. It prints the reasoning that it is handed and does none."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

from rich.text import Text

from kb import Answer, Sentence
from wumpus.agents.plan import Plan
from wumpus.cli.output.drawing import LEGEND, MOST_SHOWN, draw_cave, draw_knowledge
from wumpus.cli.output.terminal import (
    Row,
    plain_console,
    print_rows,
    progress_bar,
    span,
    wrapped,
)
from wumpus.episode.attribution import disclaimer
from wumpus.episode.false_axioms import FalseAxiom
from wumpus.episode.runner import Episode
from wumpus.episode.thoughts import Claim, Observer, Thought
from wumpus.reasoning.theory import Theory
from wumpus.wording import counted, one_line, printable
from wumpus.world.actions import Action, Agent, in_words
from wumpus.world.game import Game, Outcome
from wumpus.world.grid import HEADINGS, label

MARGIN, PROOF_MARGIN, ORIGIN_COLUMN = 9, 4, 40
MOST_OPEN = 8  # disjunctions shown at one step
MOST_AXIOMS = 24  # lines of a theory, or sentences under one heading

_COLOURS = {Outcome.GOLD: "green", Outcome.PIT: "red", Outcome.EATEN: "red", Outcome.ERROR: "red"}

Moves = Iterator[tuple[Action, Game]]


class Narrator:
    """Prints lines under short headings, such as Percept, Tell and Ask."""

    def __init__(self, explain: bool = False) -> None:
        self.explain = explain
        self.console = plain_console()
        self._room = max(20, self.console.width - MARGIN)

    def narrated(
        self, start: Game, moves: Moves, observer: Observer, agent: Agent, name: str | None
    ) -> Moves:
        """Pass the moves on, and print the reasoning that follows each."""
        if note := disclaimer(name):
            self.line("Note", note, style="yellow")
        self.axioms(observer.beliefs.theory)
        self.line("Map", *LEGEND.splitlines())
        self.thought(0, start, observer.update(None, start.percept), observer)
        shown_plan, unplanned = None, []
        try:
            for step, (action, game) in enumerate(moves, 1):
                plan = getattr(agent, "plan", None)
                if plan is None:
                    unplanned.append(action)
                elif plan is not shown_plan:
                    self.plan(plan)
                    shown_plan = plan
                if not (game.outcome and game.outcome.deadly):
                    thought = observer.update(action, game.percept)
                    if thought.told:
                        self.actions(unplanned)
                        unplanned = []
                        self.thought(step, game, thought, observer)
                yield action, game
        finally:  # an agent may fail
            self.actions(unplanned)

    def summarised(self, start: Game, moves: Moves, agent: Agent) -> Moves:
        """Pass the moves on behind a progress bar, and then say why the agent gave up, if so."""
        visited = set()
        with progress_bar("Cells visited", start.cave.width * start.cave.height) as show:
            for step, (action, game) in enumerate(moves):
                visited.add(game.cell)
                if step % 256 == 0:
                    show(completed=len(visited))
                yield action, game
        if (plan := getattr(agent, "plan", None)) and plan.why_give_up:
            self.line("Gave up", plan.why_give_up, style="yellow")

    def line(self, heading: str, *lines: str, style: str = "") -> None:
        """Lines under one heading. Long ones wrap within their column."""
        self._headed(heading, [row for line in lines for row in self._rows(line, style)])

    def axioms(self, theory: Theory) -> None:
        """The lines of the theory, each with its comment."""
        shown = theory.axioms[:MOST_AXIOMS]
        rows = [row for axiom in shown for row in self._cited(str(axiom), axiom.origin)]
        if more := len(theory.axioms) - len(shown):
            rows += self._rows(f"and {counted(more, 'more line')} of {theory.name}", "dim")
        self._headed("Axioms", rows)

    def thought(self, step: int, game: Game, thought: Thought, observer: Observer) -> None:
        self._step(step, game)
        self._sentences("Tell", thought.told)
        self._sentences("Rules", thought.rules)
        if thought.state:
            self.line("Deduced", str(thought.state), style="cyan")
            if not (thought.asked or thought.proved or thought.opened):
                return  # the map would be the same but for the explorer
        self.line("Ask", *self._answers(thought))
        if thought.proved:
            self.line("Proved", ",  ".join(map(str, thought.proved)), style="bold green")
        for claim in thought.proved if self.explain else ():
            self.proof(claim, observer)
        self.line("Open", *map(str, observer.latest_open(MOST_OPEN)), style="yellow")
        self._headed("", draw_knowledge(observer))

    def proof(self, claim: Claim, observer: Observer) -> None:
        from wumpus.cli.output.proofs import proof_rows

        self.line("Why", str(claim), style="bold")
        width = self._room + MARGIN - PROOF_MARGIN
        rows = proof_rows(self.console, observer.explain(claim), width)
        print_rows(self.console, rows, PROOF_MARGIN)

    def plan(self, plan: Plan) -> None:
        self.line("Think", *plan.notes)
        self.line("SATPlan", *map(str, plan.horizons))
        self.line("Weigh", *map(str, plan.options))
        if plan.why_give_up:
            self.line("Why", plan.why_give_up, style="yellow")
        aim, route = printable(str(plan)), f": {in_words(plan.actions)}"
        if len(aim + route) <= self._room:
            self._headed("Plan", [[span(aim), span(route, "dim")]])
        else:
            self.line("Plan", aim + route)

    def actions(self, actions: Sequence[Action]) -> None:
        if actions:
            self.line("Do", in_words(actions))

    def ending(self, episode: Episode, false: Sequence[FalseAxiom], again: str, check: str) -> None:
        """The truth, the result, any false axioms, and the commands to check and to repeat."""
        cave = episode.cave
        self._rule("The end")
        if max(cave.size) <= MOST_SHOWN:
            self.line("Truth", "P pit   W wumpus   G gold")
            self._headed("", draw_cave(cave))
        colour = _COLOURS.get(episode.outcome, "yellow")
        self.line("Outcome", f"{episode.outcome}: {episode.ending}", style=f"bold {colour}")
        if episode.error:
            self.line("Cause", episode.error)
        self._findings(false)
        self.line("Score", summary(episode))
        for heading, command in ("Check", check), ("Repeat", again):
            if command:  # a line break of ours would spoil it when it is pasted
                row = Text.assemble((f"{heading:{MARGIN}}", "bold"), printable(command))
                self.console.print(row, soft_wrap=True)

    def _findings(self, false: Sequence[FalseAxiom]) -> None:
        self.line("False", *map(str, false), style="red")

    def _step(self, step: int, game: Game) -> None:
        self._rule(f"Step {step}: {label(game.cell)}, facing {HEADINGS[game.heading]}")
        self.line("Percept", str(game.percept))

    def _rule(self, title: str) -> None:
        rule = " " + "─" * (self._room + MARGIN - len(title) - 1)
        print_rows(self.console, [[], [span(title, "bold"), span(rule, "dim")]])

    def _headed(self, heading: str, rows: list[Row]) -> None:
        margins = chain([span(f"{heading:{MARGIN}}", "bold")], repeat(span(" " * MARGIN)))
        if rows:
            print_rows(self.console, ([next(margins), *row] for row in rows))

    def _rows(self, text: str, style: str = "") -> list[Row]:
        return [[span(line, style)] for line in wrapped(self.console, text, self._room)]

    def _sentences(self, heading: str, sentences: Sequence[Sentence]) -> None:
        shown = sentences[:MOST_AXIOMS]
        rows = [row for one in shown for row in self._cited(str(one), one.origin)]
        if more := len(sentences) - len(shown):
            rows += self._rows(f"and {more:,} more", "dim")
        self._headed(heading, rows)

    def _cited(self, formula: str, origin: str) -> list[Row]:
        """The origin is beside the sentence or, if they do not both fit, on the line below."""
        formula, origin = one_line(formula), one_line(origin)
        last = self._room - len(origin)  # the last column in which the origin can start
        if len(formula) + 2 <= last:
            return [[span(f"{formula}  ".ljust(min(ORIGIN_COLUMN, last))), span(origin, "dim")]]
        return self._rows(formula) + self._rows(" " * min(ORIGIN_COLUMN, last) + origin, "dim")

    def _answers(self, thought: Thought) -> Iterable[str]:
        for answer in Answer:
            if names := [thought.ok(cell) for cell, given in thought.asked if given is answer]:
                yield f"{'?  '.join(names)}?  {answer}"


def summary(episode: Episode) -> str:
    cave = episode.cave
    return (
        f"{episode.score}, after {counted(len(episode.actions), 'action')}; "
        f"{episode.cells_visited:,} of {cave.width * cave.height:,} cells visited"
    )
