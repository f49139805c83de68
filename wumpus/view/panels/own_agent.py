"""The parts of the Reasoning panel that show a user's own agent."""

from collections.abc import Sequence
from itertools import groupby

from wumpus.episode.attribution import NOT_YOURS
from wumpus.episode.own_agent import Turn
from wumpus.hosting.transcript import Event, text_of
from wumpus.session.own_agent import latest_busy_turn, turn_on_show, whose_reasoning
from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.wording import counted, one_line

MOST_ENTRIES, MOST_LINES = 60, 40  # of one turn, and of one piece of print
LONGEST_LINE = 300  # characters

_ANSWER_COLOURS = {"entailed": theme.SAFE, "refuted": theme.PIT, "unknown": theme.GOLD}


def note(page: Page, state: State) -> None:
    """Say whose reasoning this is, unless it is the player's."""
    if words := whose_reasoning(state.playback):
        page.text(words, 12, theme.FAINT if words == NOT_YOURS else theme.GOLD)


def write(page: Page, state: State) -> None:
    """What the agent last printed, told and asked; its first false sentence; where it failed."""
    turn = turn_on_show(state.playback)
    if not turn:
        return
    if busy := latest_busy_turn(state.playback):
        _transcript(page, busy, busy.step != state.playback.settled.number)
    if false := turn.false:
        sentence, step = false.told
        page.heading("False", f"the first, told at step {step:,}", theme.PIT)
        page.cited(_short(str(sentence)), _short(sentence.origin))
        page.text(_short(f"That cannot be true: {false.reason}."), 13, theme.PIT)
    if turn.traceback:
        page.heading("Error", "", theme.PIT)
        # The marks under a line would point at the wrong place in this font.
        _lines(page, [line for line in turn.traceback if line.strip(" ^~")][-MOST_LINES:])


def write_base(page: Page, state: State) -> None:
    """The sentences in the agent's own base, the latest first."""
    turn = turn_on_show(state.playback)
    assert turn and turn.sentences is not None
    page.text(f"{counted(turn.sentences, 'sentence')} in the agent's self.kb", 15, bold=True)
    page.text("The latest first.", 12.5, theme.DIM)
    page.pin()
    older = max(0, turn.sentences - MOST_ENTRIES)
    for sentence in reversed(turn.kept[older : turn.sentences]):
        is_false = turn.false and turn.false.told.sentence is sentence
        remark = f"false in this cave · {sentence.origin}" if is_false else sentence.origin
        colour = theme.PIT if is_false else theme.FAINT
        page.cited(_short(str(sentence)), _short(remark), colour=colour)
    if older:
        page.text(f"and {older:,} more; wumpus run --dump-kb saves them all", 12, theme.FAINT)


def note_on_logic(page: Page, state: State) -> None:
    """Above a proof or a listing by logic, say so if an agent plays that reasons otherwise."""
    if whose_reasoning(state.playback) not in ("", NOT_YOURS):
        page.text("This is from logic's knowledge base, not the player's.", 12, theme.GOLD)


def _transcript(page: Page, turn: Turn, is_earlier: bool) -> None:
    when = f"last at step {turn.step:,}" if is_earlier else ""
    for event, group in groupby(turn.transcript[:MOST_ENTRIES], lambda entry: entry.event):
        entries = tuple(group)
        if event is Event.PRINT:
            page.heading(event, when)
            _lines(page, text_of(entries, event))
        elif event is Event.ASK:
            page.heading(event, when)
            for one in entries:
                colour = _ANSWER_COLOURS.get(one.remark, theme.TEXT)
                page.cited(_short(one.text), _short(one.remark), colour=colour, size=13)
        elif event in (Event.TELL, Event.REFUSED, Event.RETRACT):
            size = f"{counted(turn.sentences or 0, 'sentence')} in its base"
            page.heading(event, f"{when} · {size}" if when else size)
            for one in entries:
                page.cited(_short(one.text), _short(one.origin))
    page.more(len(turn.transcript) - MOST_ENTRIES)


def _lines(page: Page, lines: Sequence[str]) -> None:
    for line in lines[:MOST_LINES]:
        page.text(_short(line) or " ", 13, gap=0)
    page.more(len(lines) - MOST_LINES)


def _short(text: str) -> str:
    return one_line(text[:LONGEST_LINE]) + ("…" if len(text) > LONGEST_LINE else "")
