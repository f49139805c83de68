"""An episode told in the terminal. It prints the reasoning that it is handed and does none."""

from collections.abc import Iterable, Sequence

from rich.padding import Padding
from rich.text import Text

from kb import Answer
from wumpus.agents.plan import Plan
from wumpus.cli import printable
from wumpus.cli.drawing import MOST_SHOWN, draw_cave, draw_knowledge, plain_console
from wumpus.episode.runner import Episode
from wumpus.episode.thoughts import Claim, Observer, Thought
from wumpus.reasoning.axioms import symbols
from wumpus.world.actions import Action, in_words
from wumpus.world.game import Game, Outcome
from wumpus.world.grid import HEADINGS, label

MARGIN = 9

ENDINGS = {
    Outcome.GOLD: ("climbed out with the gold", "green"),
    Outcome.LEFT: ("climbed out empty-handed", "yellow"),
    Outcome.PIT: ("fell into a pit", "red"),
    Outcome.EATEN: ("was eaten by the wumpus", "red"),
    Outcome.LIMIT: ("reached the limit on the game's length", "yellow"),
    Outcome.UNFINISHED: ("is still in the cave", "yellow"),
    Outcome.ERROR: ("was let down by an error in the agent", "red"),
}


class Narrator:
    def __init__(self, explain: bool = False) -> None:
        self.explain = explain
        self.console = plain_console()

    def line(self, heading: str, *lines: str | Text) -> None:
        """Lines under one heading. Long ones wrap within their column."""
        for line in lines:
            text = Text(printable(line)) if isinstance(line, str) else line
            for row in text.wrap(self.console, max(20, self.console.width - MARGIN)):
                row.rstrip()
                self.console.print(Text.assemble((f"{heading:{MARGIN}}", "bold"), row))
                heading = ""

    def thought(self, step: int, game: Game, thought: Thought, observer: Observer) -> None:
        where = f"{label(game.cell)}, facing {HEADINGS[game.heading]}"
        self.console.print()
        self.console.rule(Text(f"Step {step}: {where}", "bold"), style="dim", align="left")
        self.line("Percept", str(game.percept))
        self.line("Tell", *(self._cited(str(told), told.origin) for told in thought.told))
        if thought.asked:
            self.line("Ask", *self._answers(thought))
        if thought.proved:
            self.line("Proved", Text(",  ".join(map(str, thought.proved)), "bold green"))
        for claim in thought.proved if self.explain else ():
            self.proof(claim, observer)
        self.line("Open", *(Text(str(claim), "yellow") for claim in observer.open[-8:]))
        self.picture(draw_knowledge(observer))

    def proof(self, claim: Claim, observer: Observer) -> None:
        from wumpus.cli.proofs import draw_proof

        self.line("Why", Text(str(claim), "bold"))
        self.console.print(Padding(draw_proof(observer.explain(claim)), (0, 0, 0, 4), expand=False))

    def plan(self, plan: Plan) -> None:
        self.line("Think", *plan.notes)
        self.line("Weigh", *map(str, plan.options))
        self.line(
            "Plan", Text.assemble(printable(str(plan)), (f": {in_words(plan.actions)}", "dim"))
        )

    def actions(self, actions: Sequence[Action]) -> None:
        if actions:
            self.line("Do", in_words(actions))

    def ending(self, episode: Episode, repeat: str) -> None:
        cave = episode.cave
        self.console.print()
        self.console.rule(Text("The end", "bold"), style="dim", align="left")
        if max(cave.size) <= MOST_SHOWN:
            self.line("Truth", "P pit   W wumpus   G gold")
            self.picture(draw_cave(cave))
        words, colour = ENDINGS[episode.outcome]
        self.line("Outcome", Text(f"{episode.outcome}: the explorer {words}", f"bold {colour}"))
        if episode.error:
            self.line("Cause", episode.error)
        self.line("Score", summary(episode))
        self.console.print(
            Text.assemble((f"{'Repeat':{MARGIN}}", "bold"), printable(repeat)), soft_wrap=True
        )

    def picture(self, drawing: Text) -> None:
        self.console.print(Padding(drawing, (0, 0, 0, MARGIN), expand=False))

    def _cited(self, formula: str, origin: str) -> Text:
        line = Text.assemble(f"{formula:38}  ", (origin, "dim"))
        return line if len(line) + MARGIN <= self.console.width else Text(formula)

    def _answers(self, thought: Thought) -> Iterable[str]:
        for answer in Answer:
            if names := [symbols(cell).ok for cell, given in thought.asked if given is answer]:
                yield f"{'?  '.join(names)}?  {answer}"


def summary(episode: Episode) -> str:
    cave, count = episode.cave, len(episode.actions)
    return (
        f"{episode.score}, after {count:,} action{'s' * (count != 1)}; "
        f"{episode.cells_visited:,} of {cave.width * cave.height:,} cells visited"
    )
