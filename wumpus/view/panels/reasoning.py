"""The panel that follows the agent's loop: perceive, TELL, ASK, plan, act."""

from functools import partial

from pygame import FRect

from kb import Answer
from kb.syntax.formula import symbol
from wumpus.agents.plan import Option, Plan
from wumpus.episode.thoughts import Kind
from wumpus.reasoning.vocabulary import symbols
from wumpus.session.background import Refused
from wumpus.session.game.playback import Phase
from wumpus.session.game.steps import GameStep
from wumpus.session.solver_words import clauses, verdict
from wumpus.session.state import State
from wumpus.view.board import annotations
from wumpus.view.board.tiles import status
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import between
from wumpus.wording import capital, deadly
from wumpus.world.actions import in_words
from wumpus.world.grid import label

MOST_SENTENCES, MOST_CELLS, MOST_OPEN, MOST_OPTIONS = 12, 8, 6, 4

_LOOP = (Phase.PERCEIVE, Phase.TELL, Phase.ASK, Phase.PLAN, Phase.ACT)


def _phases(pen: Pen, state: State, area: FRect) -> None:
    now = Phase.ASK if state.playback.phase is Phase.OPEN else state.playback.phase
    widths = [pen.width_of(phase.name, 11, True) for phase in _LOOP]
    padding, x = (area.w - sum(widths) - 3) / len(widths), area.x
    for phase, width in zip(_LOOP, widths, strict=True):
        right, on = x + width + padding - 4, phase is now
        corners = [(x, area.top), (right, area.top), (right + 7, area.centery)]
        corners += [(right, area.bottom), (x, area.bottom), (x + 7 * (x > area.x), area.centery)]
        pen.polygon(corners, theme.ACCENT if on else theme.CARD)
        ink = theme.NIGHT if on else theme.FAINT
        pen.text(phase.name, 11, ink, True, center=((x + right) / 2 + 4, area.centery))
        x = right + 4


def write(page: Page, state: State) -> None:
    playback = state.playback
    step, phase = playback.step, playback.phase
    page.add(22, partial(_phases, page.pen, state), 8)
    page.pin()
    if state.panel.hinted:
        _hint(page, state, state.panel.hinted)
    fresh = step.last_told == step.number and playback.through(Phase.PERCEIVE) > 0
    telling = step if fresh else state.session.steps[playback.before.last_told]

    def through(part: Phase) -> float:
        return playback.through(part) if fresh else 1

    page.heading("Percept", f"at {label(telling.game.cell)}, step {telling.number:,}")
    page.text(
        str(telling.game.percept).capitalize(), 15, opacity=between(through(Phase.PERCEIVE), 0, 0.4)
    )
    if through(Phase.TELL):
        page.heading("Tell", f"{telling.sentences:,} sentences in the base")
        if phase is Phase.TELL and not playback.brisk:
            _told_in_full(page, telling, playback.progress)
        else:
            _told(page, telling, through(Phase.TELL))
    if through(Phase.ASK) and (telling.thought.asked or telling.thought.proved):
        page.heading("Ask", "click a row for its proof")
        _asked(page, state, telling, fresh)
    if through(Phase.ASK) == 1 and (claims := state.playback.open_claims()):
        page.heading("Open", f"the latest of {len(claims):,}" * (len(claims) > MOST_OPEN))
        page.chips([str(claim) for claim in claims[-MOST_OPEN:]], 14)
    if step.plan and phase <= Phase.ACT and not state.panel.hinted:
        page.heading("Plan", step.player or "")
        _plan(page, step.plan, state.adviser.options(step) if playback.speed <= 4 else None)
    if not state.panel.hinted and phase is not Phase.TELL:  # those two begin with what matters most
        page.focus = page.height


def _told(page: Page, telling: GameStep, through: float) -> None:
    told = telling.thought.told
    sentences = [str(sentence) for sentence in told[:MOST_SENTENCES]]
    more = [f"and {len(told) - MOST_SENTENCES:,} more"] * (len(told) > MOST_SENTENCES)
    page.chips(sentences + more, 13, opacity=through)


def _told_in_full(page: Page, telling: GameStep, through: float) -> None:
    """One sentence after another, each with the clauses that the solver gets."""
    told = telling.thought.told[:MOST_SENTENCES]
    for index, sentence in enumerate(told):
        if not (opacity := between(through * (len(told) + 2), index, index + 1)):
            break
        text, cnf = str(sentence), clauses(sentence)
        page.cited(text, sentence.origin, opacity)
        if cnf != [text]:
            page.chips(cnf, 11, opacity=opacity)


def _asked(page: Page, state: State, telling: GameStep, fresh: bool) -> None:
    thought, odds = telling.thought, state.odds(telling)
    faded = annotations.fades(state.playback) if fresh else {}
    cells = dict.fromkeys(
        [*(cell for cell, _ in thought.asked), *(c.cells[0] for c in thought.proved)]
    )
    for cell in list(cells)[:MOST_CELLS]:
        known, names = telling.changes[cell][1], symbols(cell)
        word, icon, colour = status(known, telling.game.wumpus_alive)
        found = [
            getattr(names, c.kind)
            for c in thought.proved
            if c.kind is not Kind.OK and cell in c.cells
        ]
        if known.ok is None or (found and not known.ok):
            detail = verdict(symbol(found[-1]), Answer.ENTAILED)
        else:
            detail = verdict(symbol(names.ok), known.ok)
        if icon == "?" and cell in odds:
            word = f"unknown, {deadly(odds[cell].either)}"
        if faded.get(cell, 1) < 0.3:
            icon, word, detail, colour = "…", "", "asking the solver", theme.TEXT
        page.row(icon, f"{names.ok} ?", word, detail, colour, click=partial(state.ask, cell))
    if len(cells) > MOST_CELLS:
        page.text(f"and {len(cells) - MOST_CELLS:,} more", 12, theme.FAINT)


def _hint(page: Page, state: State, step: GameStep) -> None:
    page.heading("Hint", "from the planner", theme.GOLD)
    hint = state.adviser.hint(step)
    if isinstance(hint, Plan):
        _plan(page, hint, list(hint.options))
    else:
        page.text(hint.cause if hint else "Thinking…", 14, theme.DIM)


def _plan(page: Page, plan: Plan, options: list[Option] | Refused | None) -> None:
    page.text(capital(str(plan)), 15, bold=True, gap=0)
    page.text(in_words(plan.actions[:40]) + "…" * (len(plan.actions) > 40), 12, theme.DIM)
    for note in plan.notes[:MOST_OPTIONS]:
        page.text(note, 12, theme.DIM)
    for option in options[:MOST_OPTIONS] if isinstance(options, list) else ():
        page.cited(option.what, option.remarks, colour=theme.TEXT, size=13)
