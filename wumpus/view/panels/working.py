"""A question worked by resolution, by DPLL or by possible worlds, as far as it has been shown."""

from functools import partial

from pygame import FRect

from kb import Answer, opposite
from wumpus.session.game.adviser import Why
from wumpus.session.game.walkthrough import DpllSteps, ResolutionSteps, SearchStep, Walkthrough
from wumpus.session.game.worlds import WorldSteps
from wumpus.session.panel import Question
from wumpus.session.state import State
from wumpus.view.panels import proof_graph, worlds
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.theme import mix
from wumpus.wording import counted

ROW, INDENT, DEEPEST = 27, 16, 10  # a step of DPLL is indented by the guesses in force

_COLOURS = {  # by the kind of step
    "unit": theme.ACCENT,
    "pure": theme.ACCENT,
    "guess": theme.GOLD,
    "conflict": theme.PIT,
    "model": theme.SAFE,
}


def write(page: Page, state: State, question: Question, why: Why) -> None:
    """The steps so far, below the blocks that are pinned already."""
    steps = question.walkthrough
    if not isinstance(steps, Walkthrough):
        page.not_ready(steps)
        return
    moment = question.lines_shown - 1
    shown = min(moment, len(steps.moments) - 2)  # the first and last moments are not steps
    page.lit = set(steps.moments[moment].cells)
    if not (isinstance(steps, WorldSteps) and steps.weighted):
        _sentences(page, steps)
    if isinstance(steps, WorldSteps):
        worlds.write(page, state, steps, shown, moment)
    elif isinstance(steps, ResolutionSteps):
        _resolution(page, steps, shown)
    elif isinstance(steps, DpllSteps) and shown:
        _search(page, steps, shown)
    if moment > shown:
        _conclusion(page, state, steps, why)
    page.focus = page.height if moment else 0


def _sentences(page: Page, steps: Walkthrough) -> None:
    again = "PySAT gave the verdict. Here the textbook's algorithm takes the same question."
    page.text(" ".join([again, *steps.notes]), 12.5, theme.DIM)
    for formula, origin in steps.sentences:
        page.cited(formula, origin)
    page.more(steps.more_sentences)
    page.space(4)
    page.text(steps.method, 12.5, theme.DIM)


def _resolution(page: Page, steps: ResolutionSteps, shown: int) -> None:
    if steps.unused:
        page.heading("Clauses", f"{steps.unused_count:,} that no step below uses")
        page.chips(steps.unused, 12.5)
        page.more(steps.unused_count - len(steps.unused))
    if shown:
        page.heading("Resolution", "■ clause   ● resolvent")
        proof_graph.write(page, steps.lines, shown, lambda line: steps.moments[line.number].cells)


def _search(page: Page, steps: DpllSteps, shown: int) -> None:
    page.heading("Search", "each guess starts a branch")
    in_force = steps.branch(shown)

    def paint(step: SearchStep, area: FRect) -> None:
        pen, line = page.pen, step.line
        depth = min(line.depth - 1 if step.kind == "guess" else line.depth, DEEPEST)
        for level in range(depth):
            pen.box(FRect(area.x + level * INDENT + 6, area.y, 2, area.h), theme.LINE, 0)
        row = FRect(area.x + depth * INDENT, area.y, area.w - depth * INDENT, area.h - 3)
        if pen.spot(row, f"line {line.number}"):
            page.lit = set(steps.moments[line.number].cells)
        colour, opacity = _COLOURS[step.kind], 1 if line.number in in_force else 0.55
        edge = colour if line.number == shown else None
        pen.box(row, theme.CARD if line.number in in_force else theme.BACKGROUND, 6, edge)
        kind = pen.typeset(step.kind, 11.5, colour, True)
        pen.put(kind, opacity, midleft=(row.x + 8, row.centery))
        value = pen.put(pen.typeset(line.text(), 14), opacity, midleft=(row.x + 68, row.centery))
        pen.explain(value, line.formula)
        reason = pen.typeset(line.reason, 12, theme.DIM, False, row.right - value.right - 24, 1)
        pen.put(reason, opacity, midright=(row.right - 8, row.centery))

    for step in steps.steps[:shown]:
        page.add(ROW, partial(paint, step))
    latest = steps.steps[shown - 1]
    if latest.clauses and latest.kind != "conflict":
        page.heading("Left to satisfy", f"{counted(latest.clause_count, 'clause')}, simplified")
        page.chips(latest.clauses, 12.5)
        page.more(latest.clause_count - len(latest.clauses))


def _conclusion(page: Page, state: State, steps: Walkthrough, why: Why) -> None:
    page.space(6)
    if steps.cut:
        page.text(steps.cut, 13, theme.GOLD, gap=6)
    if not steps.finished:
        detail = "The verdict above is the SAT solver's."
        page.row("!", steps.conclusion, "", detail, theme.GOLD)
        return
    page.row("∴", steps.conclusion, "", "", theme.SAFE, fill=mix(theme.CARD, theme.SAFE, 0.12))
    query = why.explanation.query
    if why.explanation.answer is Answer.UNKNOWN and not isinstance(steps, WorldSteps):
        detail = f"Unknown means that {opposite(query)} does not follow either."
        ask = partial(state.ask, str(opposite(query)))
        page.row("?", "Work the other half", "▶", detail, theme.ACCENT, click=ask)
