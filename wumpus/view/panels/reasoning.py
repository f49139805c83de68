"""The panel that follows the agent's loop: perceive, TELL, ASK, plan, act."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from kb import Answer, Sentence, symbol
from wumpus.agents.plan import Option, Plan
from wumpus.episode.thoughts import Kind
from wumpus.reasoning.vocabulary import symbols
from wumpus.session import stepping
from wumpus.session.background import Refused
from wumpus.session.game.listing import clauses
from wumpus.session.game.playback import Phase, Playback
from wumpus.session.game.steps import GameStep, Known
from wumpus.session.own_agent import shows_own_base
from wumpus.session.plain_words import verdict
from wumpus.session.state import State
from wumpus.view.board import annotations
from wumpus.view.board.tiles import status
from wumpus.view.panels import own_agent
from wumpus.view.panels.fluents import write_horizons, write_state
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import between
from wumpus.wording import capital, counted, deadly
from wumpus.world.actions import in_words
from wumpus.world.grid import Cell, label

MOST_SENTENCES, MOST_CELLS, MOST_OPEN, MOST_OPTIONS = 12, 8, 6, 4
MOST_AXIOMS, MOST_CLAUSES = 30, 12

_LOOP = (Phase.PERCEIVE, Phase.TELL, Phase.ASK, Phase.PLAN, Phase.ACT)


def _phases(pen: Pen, state: State, area: FRect) -> None:
    """The phases of the loop as a row of arrows, each of which can be clicked."""
    now = Phase.ASK if state.playback.phase is Phase.OPEN else state.playback.phase
    widths = [pen.width_of(phase.name, 11, True) for phase in _LOOP]
    padding, x = (area.w - sum(widths) - 3) / len(widths), area.x
    for phase, width in zip(_LOOP, widths, strict=True):
        right, on = x + width + padding - 4, phase is now
        notch = 0 if phase is _LOOP[0] else 7
        corners = [(x, area.top), (right, area.top), (right + 7, area.centery)]
        corners += [(right, area.bottom), (x, area.bottom), (x + notch, area.centery)]
        go = partial(stepping.go_to_phase, state, phase)
        hovered = pen.spot(FRect(x, area.y, right - x + 4, area.h), phase.name, go)
        pen.polygon(corners, theme.ACCENT if on else theme.LINE if hovered else theme.CARD)
        ink = theme.BACKGROUND if on else theme.DIM
        pen.text(phase.name, 11, ink, True, center=((x + right) / 2 + 4, area.centery))
        x = right + 4


def write(page: Page, state: State) -> None:
    playback, hinted = state.playback, state.panel.hinted
    page.add(24, partial(_phases, page.pen, state), 8)
    game, number = playback.settled.game, playback.settled.number
    page.cited(f"Percept: {game.percept}", f"at {label(game.cell)}, step {number:,}")
    own_agent.note(page, state)
    page.pin()
    if hinted:
        _hint(page, state, hinted)
    if not shows_own_base(playback):
        for section in _axioms, _tell, _deduced, _ask, _decision:
            section(page, state)
    own_agent.write(page, state)
    paused = playback.progress == 1 and not playback.moving
    from_the_top = hinted or (paused and (playback.phase is Phase.TELL or not playback.number))
    page.focus = 0 if from_the_top else page.height


def _latest_thinking(playback: Playback) -> tuple[GameStep, Callable[[Phase], float]]:
    """The last step on show that told the base anything, and how far each phase of it has got."""
    step = playback.step
    if step.last_told == step.number and playback.through(Phase.PERCEIVE) > 0:
        return step, playback.through
    return playback.session.steps[playback.before.last_told], lambda _: 1


def _axioms(page: Page, state: State) -> None:
    """At the start, the lines of the theory. Someone who only plays is spared the usual ones."""
    if state.playback.number or not (state.turns.watching or state.session.setup.axioms):
        return
    theory = state.session.theory
    page.heading("Axioms", f"{Path(theory.name).name} · point at one to read it")
    for axiom in theory.axioms[:MOST_AXIOMS]:
        page.cited(axiom.formula, axiom.origin)
    page.more(len(theory.axioms) - MOST_AXIOMS)


def _tell(page: Page, state: State) -> None:
    playback = state.playback
    step, through = _latest_thinking(playback)
    if not through(Phase.TELL):
        return
    earlier = f"last at step {step.number:,} · " if step is not playback.settled else ""
    page.heading("Tell", f"{earlier}{step.sentences:,} sentences in the base")
    told, rules = step.thought.told[:MOST_SENTENCES], step.thought.rules[:MOST_SENTENCES]
    shown = through(Phase.TELL) * (len(told) + len(rules) + 2)  # they appear one after another
    in_full = playback.phase is Phase.TELL and not playback.brisk
    for sentences, first in (told, 0), (rules, len(told)):
        if sentences is rules and rules and shown > first:
            page.text("The axioms that matter here", 12, theme.FAINT)
        if in_full:
            _with_clauses(page, sentences, shown - first)
        else:
            page.chips(sentences, opacity=between(shown, first, first + 1))
    page.more(len(step.thought.told) + len(step.thought.rules) - len(told) - len(rules))


def _with_clauses(page: Page, told: Sequence[Sentence], shown: float) -> None:
    """The first so many sentences, each with the clauses that the solver gets."""
    for index, sentence in enumerate(told):
        if not (opacity := between(shown, index, index + 1)):
            break
        page.cited(sentence, sentence.origin, opacity)
        if (cnf := clauses(sentence)) and list(map(str, cnf)) != [str(sentence)]:
            page.chips(cnf[:MOST_CLAUSES], 13, opacity, counted(len(cnf), "clause"))


def _deduced(page: Page, state: State) -> None:
    """The fluents at this step or, if only the agent has time, those that its plan starts from."""
    step, through = _latest_thinking(state.playback)
    plan = state.playback.step.plan
    if step.thought.state and through(Phase.TELL) == 1:
        write_state(page, step.thought.state)
    elif not step.thought.state and plan and plan.state:
        write_state(page, plan.state)


def _ask(page: Page, state: State) -> None:
    playback = state.playback
    step, through = _latest_thinking(playback)
    if through(Phase.ASK) and (step.thought.asked or step.thought.proved):
        page.heading("Ask", "click a row: proof, resolution, DPLL or worlds")
        _asked(page, state, step, annotations.fades(playback) if through(Phase.ASK) < 1 else {})
    if through(Phase.ASK) == 1 and (claims := playback.open_claims()):
        page.heading("Open", f"the latest of {len(claims):,}" if len(claims) > MOST_OPEN else "")
        page.chips([claim.formula for claim in claims[-MOST_OPEN:]])


def _decision(page: Page, state: State) -> None:
    playback, step = state.playback, state.playback.step
    if step.plan and playback.phase <= Phase.ACT and not state.panel.hinted:
        page.heading("Plan", step.player or "")
        _plan(page, step.plan, state.adviser.options(step) if playback.speed <= 4 else None)


def _asked(page: Page, state: State, step: GameStep, faded: dict[Cell, float]) -> None:
    thought, odds = step.thought, state.odds(step)
    named = dict.fromkeys(
        [*(cell for cell, _ in thought.asked), *(c.cells[0] for c in thought.proved)]
    )
    cells = [cell for cell in named if _worth_listing(*step.changes[cell])]
    for cell in cells[:MOST_CELLS]:
        known, names = step.changes[cell][1], symbols(cell)
        word, icon, colour = status(known)
        found = [
            getattr(names, c.kind)
            for c in thought.proved
            if c.kind is not Kind.OK and cell in c.cells
        ]
        if known.ok is None or (found and not known.ok):
            detail = verdict(symbol(found[-1]), Answer.ENTAILED)
        else:
            detail = verdict(symbol(thought.ok(cell)), known.ok)
        detail += "  ·  how? ▸"
        if icon == "?" and cell in odds:
            word = f"unknown, {deadly(odds[cell].either)}"
        if faded.get(cell, 1) < 0.3:
            icon, word, detail, colour = "…", "", "asking the solver", theme.TEXT
        page.row(
            icon, f"{thought.ok(cell)} ?", word, detail, colour, click=partial(state.ask, cell)
        )
    page.more(len(cells) - MOST_CELLS)


def _worth_listing(before: Known, after: Known) -> bool:
    """A cell that was proved deadly earlier is asked about again, but need not be shown again."""
    return after != before or after.ok is Answer.UNKNOWN


def _hint(page: Page, state: State, step: GameStep) -> None:
    page.heading("Hint", f"from {state.adviser.hinting_agent}", theme.GOLD)
    hint = state.adviser.hint(step)
    if isinstance(hint, Plan):
        _plan(page, hint, list(hint.options))
    else:
        page.not_ready(hint)


def _plan(page: Page, plan: Plan, options: list[Option] | Refused | None) -> None:
    page.text(capital(str(plan)), 15, bold=True, gap=0)
    page.text(in_words(plan.actions[:40]) + ("…" if len(plan.actions) > 40 else ""), 12, theme.DIM)
    if plan.why_give_up:
        page.text(plan.why_give_up, 13, theme.GOLD)
    for note in plan.notes[:MOST_OPTIONS]:
        page.text(note, 12, theme.DIM)
    if isinstance(options, list):
        for option in options[:MOST_OPTIONS]:
            page.cited(option.what, option.remarks, colour=theme.TEXT, size=13)
    if plan.horizons:
        write_horizons(page, plan.horizons)
