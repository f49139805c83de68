"""The panel that answers "why?": with a proof, two caves that both fit, or a working."""

from functools import partial

from pygame import FRect

from kb import Answer
from wumpus.session import commands
from wumpus.session.game.adviser import Why
from wumpus.session.game.walkthrough import Method
from wumpus.session.panel import Question
from wumpus.session.plain_words import verdict
from wumpus.session.state import State
from wumpus.view.panels import proof_graph, two_caves, working
from wumpus.view.panels.proof_graph import cells_in
from wumpus.view.widgets import theme
from wumpus.view.widgets.dialog_box import draw_field
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Button, Pen
from wumpus.wording import HARDLY_DEALT
from wumpus.world.cave import Cave
from wumpus.world.grid import label

ANSWERS = {
    Answer.ENTAILED: ("⊨", theme.SAFE),
    Answer.REFUTED: ("✗", theme.PIT),
    Answer.UNKNOWN: ("?", theme.DIM),
}


def write(page: Page, state: State) -> None:
    box, typing = state.panel.question_box, state.panel.typing
    start_typing = partial(commands.type_question, state)
    page.add(32, lambda area: draw_field(page.pen, box, area, typing, start_typing), 8)
    question = state.question
    why = question.answer() if question else None
    if not question:
        _invitation(page)
    elif not isinstance(why, Why):
        page.not_ready(why, theme.PIT)
    else:
        _answer(page, state, why)
        page.add(26, partial(_methods, page.pen, state), 6)
        page.pin()
        if question.method is not Method.PROOF:
            working.write(page, state, question, why)
        elif why.caves:
            _examples(page, state, why, why.caves)
        else:
            _proof(page, question, why)


def _invitation(page: Page) -> None:
    page.text("Click a cell, or type a formula.", 15, gap=8)
    page.text("See the answer by proof, resolution, DPLL or possible worlds.", 13, theme.DIM)
    page.heading("Symbols")
    names = {"P": "a pit", "W": "a wumpus", "B": "a breeze", "S": "a stench", "OK": "safe"}
    for letter, meaning in names.items():
        page.cited(f"{letter}[2,3]  or  {letter}23", meaning, colour=theme.DIM, size=13)
    page.heading("Connectives")
    page.chips(["~  not", "&  and", "|  or", "=>  implies", "<=>  if and only if"])


def _answer(page: Page, state: State, why: Why) -> None:
    query, answer = why.explanation.query, why.explanation.answer
    (icon, colour), word = ANSWERS[answer], str(answer)
    if why.chance is not None and state.options.odds:
        word += f", {why.odds_in_words}"
    page.row(icon, query, word, verdict(query, answer), colour)


def _methods(pen: Pen, state: State, area: FRect) -> None:
    panel = state.panel
    buttons = [Button(way, partial(panel.choose, way), way is panel.method) for way in Method]
    pen.button_row(area, buttons, theme.BACKGROUND)


def _proof(page: Page, question: Question, why: Why) -> None:
    explanation = why.explanation
    if explanation.limit:
        page.text(explanation.limit, 12, theme.DIM)
    lines, shown = why.lines[: question.lines], question.lines_shown
    if not lines:
        return
    page.heading("Proof", f"■ told   ● derived   ·   {shown} of {len(why.lines):,}")
    page.lit = set(cells_in(lines[shown - 1]))
    if shown == len(why.lines):
        page.lit = {cell for line in lines if line.premise for cell in cells_in(line)[:1]}
    proof_graph.write(page, lines, shown)
    if shown == len(lines) < len(why.lines):
        page.text("The proof goes on: wumpus ask prints all of it.", 12, theme.DIM)


def _examples(page: Page, state: State, why: Why, caves: tuple[Cave, Cave]) -> None:
    focus = why.cell_to_show or state.playback.settled.game.cell
    is_cut = max(caves[0].size) > two_caves.MOST_SIDE
    page.lit = set(why.named) - {state.selected}
    page.heading("Two caves that fit", f"around {label(focus)}" if is_cut else "")
    titled = {"True here": caves[0], "False here": caves[1]}
    two_caves.write(page, titled, state.session.known.at, why.named, focus, why.shots)
    both = "Both would have given every percept so far."
    if state.session.setup.own_axioms:
        both = "Your axioms allow both, though the real rules may not."
    page.text(HARDLY_DEALT if why.chance in (0, 1) else both, 13, theme.DIM)
