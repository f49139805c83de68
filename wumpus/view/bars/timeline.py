"""What is always in view: the header, the status, the caption, the timeline and the keys."""

from functools import partial

from pygame import FRect

from wumpus.session import commands
from wumpus.session.game.adviser import Review
from wumpus.session.game.playback import Phase
from wumpus.session.panel import Tab
from wumpus.session.state import State
from wumpus.view.bars import caption as captions
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen, Spot
from wumpus.view.widgets.theme import ACCENT, CARD, DIM, FAINT, LINE, PANEL, TEXT, mix
from wumpus.wording import signed

MOST_TICKS = 200  # steps, for the timeline to mark those that brought telling


def _button(pen: Pen, state: State, area: FRect, label: str, key: str, on: bool = False) -> None:
    pen.button(area, label, partial(commands.press, state, key), commands.cap(key), on, PANEL)


def _from_right(pen: Pen, state: State, area: FRect, buttons: list[tuple[str, str, bool]]) -> float:
    """Returns where the row of buttons begins."""
    right = area.right
    for label, key, on in reversed(buttons):
        width = pen.button_width(label, commands.cap(key))
        _button(pen, state, FRect(right - width, area.centery - 14, width, 28), label, key, on)
        right -= width + 5
    return right


def header(pen: Pen, state: State, area: FRect) -> None:
    buttons = [("New", "n", False), ("Edit", "e", bool(state.editor))]
    if not state.editor:
        buttons += [("Truth", "t", state.options.truth), ("Odds", "o", state.options.odds)]
        buttons += [("Blind", "b", state.options.blind)]
    right = _from_right(pen, state, area, [*buttons, ("Large", "x", state.options.large_text)])
    pen.sprite("wumpus", (area.x + 17, area.centery), 34)
    title = pen.text("Wumpus World", 19, TEXT, True, midleft=(area.x + 42, area.centery))
    setup, cave = state.session.setup, state.cave
    size = f"{cave.width}×{cave.height}" if setup.rules.size or state.revealed else "size hidden"
    facts = [size, f"pits {setup.rules.pit_probability:g}"]
    facts += [f"{setup.rules.name} rules"] * (setup.rules.name != "classic")
    facts += ["not saved" if state.cave_is_unsaved else setup.source]
    room = right - title.right - 24
    pen.text(" · ".join(facts), 13, DIM, False, room, midleft=(title.right + 14, area.centery + 2))


def status(pen: Pen, state: State, area: FRect) -> None:
    game = state.playback.settled.game
    pen.box(area, PANEL, 12)
    pen.text("SCORE", 11, FAINT, True, center=(area.centerx, area.y + 20))
    score = signed(game.score)
    colour = theme.GOLD if game.score > 0 else TEXT
    pen.text(score, min(24, 126 / len(score)), colour, True, center=(area.centerx, area.y + 45))
    pitch = min(56, (area.h - 122) / 7)
    y = area.y + 68
    carried = [("arrow", game.has_arrow, DIM), ("gold", game.has_gold, theme.GOLD)]
    felt = [(name, getattr(game.percept, name), tint) for name, tint in theme.PERCEPTS.items()]
    for heading, things in (("CARRIES", carried), ("PERCEPT", felt)):
        pen.text(heading, 11, FAINT, True, center=(area.centerx, y + 12))
        y += 24
        for name, present, tint in things:
            chip = FRect(area.x + 6, y, area.w - 12, pitch - 4)
            if present:
                pen.box(chip, mix(PANEL, tint, 0.16), 8, mix(PANEL, tint, 0.7))
            icon = (chip.centerx, chip.y + chip.h * 0.35)
            pen.sprite(name, icon, chip.h * 0.52, 1 if present else 0.2, 30 * (name == "arrow"))
            ink = tint if present else mix(PANEL, FAINT, 0.75)
            pen.text(name, 11.5, ink, present, center=(chip.centerx, chip.y + chip.h * 0.77))
            y += pitch


def caption(pen: Pen, state: State, area: FRect, times: float) -> None:
    heading, sentence, colour = captions.caption(state)
    pen.box(area, PANEL, 12)
    width = max(64 * times, pen.width_of(heading.upper(), 12 * times, True) + 20)
    badge = FRect(area.x + 8, area.y + 8, width, area.h - 16)
    pen.box(badge, mix(PANEL, colour, 0.2), 7)
    pen.text(heading.upper(), 12 * times, colour, True, center=badge.center)
    room = area.right - badge.right - 22
    size = 16 if pen.width_of(sentence, 16 * times) <= room else 13
    words = pen.typeset(sentence, size * times, TEXT, False, room, 2)
    pen.put(words, midleft=(badge.right + 12, area.centery))


def timeline(pen: Pen, state: State, area: FRect) -> None:
    playback, session = state.playback, state.session
    transport = [("back", ","), ("pause" if playback.running else "play", "space"), ("next", ".")]
    for index, (icon, key) in enumerate(transport):
        place = FRect(area.x + 40 * index, area.y + 2, 36, area.h - 4)
        hovered = pen.spot(place, icon, partial(commands.press, state, key))
        pen.box(place, mix(mix(CARD, ACCENT, 0.3 * (key == "space")), TEXT, 0.1 * hovered), 7)
        pen.sprite(icon, place.center, 17)
    who = "Take over" if state.turns.watching else "Hand over"
    right = _from_right(pen, state, area, [("Faster", "]", False), (who, "a", False)])
    speed = f"{playback.speed:{'.3g' if playback.speed < 100 else ',.0f'}}×"  # a GIF's may be any
    pen.text(speed, min(13, 65 / len(speed)), TEXT, True, center=(right - 21, area.centery))
    left = _from_right(pen, state, FRect(0, area.y, right - 46, area.h), [("Slower", "[", False)])
    total = f"{state.turns.length:,}{'+' if session.unfinished and state.turns.handed_over else ''}"
    pen.text(
        f"step {playback.settled.number:,} of {total}", 13, DIM, midright=(left - 8, area.centery)
    )
    counter = pen.width_of(
        f"step {max(state.turns.length, 10):,} of {max(state.turns.length, 10):,}+", 13
    )
    _track(pen, state, FRect(area.x + 134, area.y, left - area.x - 158 - counter, area.h))


def _track(pen: Pen, state: State, area: FRect) -> None:
    playback, steps = state.playback, state.session.steps
    last = max(1, state.turns.length)

    def x_of(number: float) -> float:
        return area.x + area.w * number / last

    def drag(share: float) -> None:
        state.panel.scroll = None
        playback.seek(round((share * (area.w + 16) - 8) / area.w * last))

    pen.spots.append(Spot(pen.pixels(area.inflate(16, 0)), "timeline", drag=drag))
    now = x_of(max(0, playback.number - 1 + playback.through(Phase.ACT)))
    pen.box(FRect(area.x, area.centery - 3, area.w, 6), CARD, 3)
    pen.box(FRect(area.x, area.centery - 3, now - area.x, 6), mix(CARD, ACCENT, 0.7), 3)
    for step in steps if last <= MOST_TICKS else ():
        if step.thought.told:
            pen.box(FRect(x_of(step.number) - 1, area.centery + 6, 2, 5), LINE, 0)
    review = (
        state.adviser.review()
        if state.panel.tab is Tab.REVIEW and not state.options.blind
        else None
    )
    for mistake in review.mistakes[-MOST_TICKS:] if isinstance(review, Review) else ():
        pen.arrowhead((x_of(mistake.step), area.centery - 8), (0, 1), 9, theme.PIT)
    pen.dot((now, area.centery), 8, TEXT)


def keys(pen: Pen, state: State, area: FRect) -> None:
    moves = [("Grab", "g"), ("Shoot", "s"), ("Climb", "c"), ("Hint", "h"), ("Undo", "z")]
    watching = [("Play", "space"), ("Next phase", "enter"), ("Back", ","), ("Step", ".")]
    arrows, buttons = "Walk, or click a cell", moves
    if state.editor:
        arrows, buttons = "Resize", [("Undo", "z"), ("Clear", "c"), ("Play", "e")]
    elif state.question:
        arrows = "Select" if state.selected else "Walk"
        buttons = [("Next line", "enter")] * bool(state.question and state.question.lines)
        buttons += [("Back to the game", "escape")]
    elif state.turns.watching:
        arrows, buttons = "Walk", [*watching, ("Hint", "h")]
    legends = [("←↑↓→", arrows)] * (arrows != "Walk" or not state.turns.in_recording)
    x = area.x
    for key, label in legends + [("⇧ ←↑↓→", "Aim")] * (buttons is moves):
        cap = pen.keycap(key, x, area.centery)
        x = pen.text(label, 13, midleft=(cap.right + 6, area.centery)).right + 14
    for label, key in buttons:
        place = FRect(x, area.y, pen.button_width(label, commands.cap(key)), area.h)
        _button(pen, state, place, label, key)
        x = place.right + 5
    ask = [("Ask", "q", False)] * (not state.editor)
    _from_right(pen, state, area, [*ask, ("Save", "ctrl+s", False), ("All keys", "?", False)])
