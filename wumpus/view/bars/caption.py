"""The line under the board, which says what is happening."""

from pygame import FRect

from kb import Answer, Rule
from wumpus.episode.own_agent import Turn
from wumpus.episode.thoughts import Thought
from wumpus.hosting.transcript import Event
from wumpus.session.game.adviser import Why
from wumpus.session.game.playback import Phase
from wumpus.session.own_agent import turn_on_show, whose_reasoning
from wumpus.session.practice import Attempt
from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import Colour
from wumpus.wording import MEANINGS, capital, counted, deadly, signed, the_or_a
from wumpus.wording import ending as ending_words
from wumpus.world.actions import SHOOT
from wumpus.world.game import Game, Outcome
from wumpus.world.grid import HEADINGS, Cell, label

_HINTERS = {"logic": "Logic", "planner": "The planner"}
_ENDING_LOOKS = {
    Outcome.GOLD: ("gold", theme.GOLD),
    Outcome.LEFT: ("ladder", theme.TEXT),
    Outcome.PIT: ("pit", theme.PIT),
    Outcome.EATEN: ("wumpus", theme.WUMPUS),
    Outcome.LIMIT: ("deadly", theme.TEXT),
    Outcome.UNFINISHED: ("explorer-south", theme.TEXT),
    Outcome.ERROR: ("deadly", theme.PIT),
}


def ending(game: Game) -> tuple[str, str, Colour]:
    """A sentence, a sprite and a colour for the way that a game ended."""
    outcome = game.outcome or Outcome.UNFINISHED
    words = ending_words(outcome, len(game.grabbed), game.rules.golds, game.rules.wumpuses)
    return f"The explorer {words}.", *_ENDING_LOOKS[outcome]


def draw(pen: Pen, state: State, area: FRect, pointed_at: Cell | None) -> None:
    heading, sentence, colour = caption(state, pointed_at)
    pen.box(area, theme.PANEL, 12)
    width = max(64, pen.width_of(heading.upper(), 12, True) + 20)
    badge = FRect(area.x + 8, area.y + 8, width, area.h - 16)
    pen.box(badge, theme.mix(theme.PANEL, colour, 0.2), 7)
    pen.text(heading.upper(), 12, colour, True, center=badge.center)
    room = area.right - badge.right - 22
    size = 16 if pen.width_of(sentence, 16) <= room else 13
    words = pen.typeset(sentence, size, theme.TEXT, False, room, 2)
    pen.put(words, midleft=(badge.right + 12, area.centery))


def caption(state: State, pointed_at: Cell | None = None) -> tuple[str, str, Colour]:
    """A heading, a sentence and a colour. `pointed_at` is the cell under the mouse."""
    playback = state.playback
    game = playback.step.game
    if state.notice:
        return "Note", capital(state.notice), theme.GOLD
    if state.practising:
        return "Puzzle", _of_puzzle(state.practice.attempt), theme.ACCENT
    if state.takes_notes and state.holds_pencil:
        return "Pencil", "Click a cell to note what it is, and again to change that.", theme.GOLD
    if state.aiming:
        return "Aim", "Click an arrow to turn and shoot that way.", theme.GOLD
    if state.editor:
        tool = state.editor.tool
        aim = "move the entrance there." if tool == "entrance" else f"place or remove: {tool}"
        return "Edit", f"Click a cell to {aim}", theme.ACCENT
    if state.question and (moment := state.question.moment):
        return "Why?", moment.caption, theme.GOLD
    if state.question and isinstance(why := state.question.answer(), Why):
        return "Why?", _of_proof(why, state.question.lines_shown), theme.GOLD
    if playback.step.error and (playback.over or not playback.step.action):
        return "Error", playback.step.error, theme.PIT
    if state.playback.over and game.outcome:
        words, _, colour = ending(game)
        return "The end", f"{words} Score {signed(game.score)}.", colour
    if state.panel.hinted:
        plan = state.hinted_plan()
        name = state.adviser.hinting_agent
        agent = _HINTERS.get(name, f"The {name} agent")
        return "Hint", f"{agent} would {plan}." if plan else "Thinking…", theme.GOLD
    if playback.running and not playback.moving:
        return "Wait", "Thinking…", theme.DIM
    if state.turns.watching and not state.options.blind and playback.phase is not Phase.PERCEIVE:
        return playback.phase.name, _of_phase(state), theme.ACCENT
    settled = playback.settled
    if pointed_at and (advice := _of_pointing(state, pointed_at)):
        return label(pointed_at), advice, theme.DIM
    return label(settled.game.cell), _felt(state), theme.ACCENT


def _of_puzzle(attempt: Attempt) -> str:
    if attempt.checked:
        return "Click any cell that was asked about, to see why."
    if attempt.puzzle.safest:
        return "Click the cell that you would step into, and then Check."
    return "Click a cell with a ? to mark it, and again to change the mark."


def _of_pointing(state: State, cell: Cell) -> str:
    """What logic says of a cell of the frontier, and what a click on it will do."""
    known = state.session.known.at(cell)
    if state.options.blind or state.playback.moving or known.felt or known.ok is None:
        return ""
    if state.browsing:
        return "Click to list the sentences that name it."
    if not state.click_walks_to(cell):
        return "Click to see what logic says of it, and why."
    if known.ok is Answer.ENTAILED:
        return "Safe. Click to walk there; right-click asks why."
    risk = state.odds(state.playback.settled).get(cell)
    return f"{deadly(risk.either) if risk else 'Unknown'}. Click to gamble; right-click asks why."


def _of_proof(why: Why, lines_shown: int) -> str:
    if not lines_shown:
        return f"{why.explanation.verdict}: {MEANINGS[why.explanation.answer]}."
    line = why.lines[lines_shown - 1]
    if line.premise:
        return f"{line.text()}:  {line.reason}"
    if line.reason == Rule.SUPPOSITION:
        return f"Suppose that {line.text()}."
    return f"So {line.text()}, by {line.reason}."


def _of_phase(state: State) -> str:
    step, phase = state.playback.step, state.playback.phase
    thought = step.thought
    turn = turn_on_show(state.playback)
    if phase >= Phase.TELL and turn and turn.sentences is not None:
        return _of_own_base(turn, phase)
    if phase >= Phase.TELL and state.turns.handed_over and whose_reasoning(state.playback):
        return _of_logic_alone(thought, phase)
    if phase is Phase.TELL:
        return f"The knowledge base is told {counted(len(thought.told), 'sentence')}."
    if phase is Phase.ASK and state.playback.progress < 0.7:
        return "Which cells does the base prove safe?"
    if phase is Phase.ASK:
        proved = ",  ".join(map(str, thought.proved))
        return f"KB ⊨ {proved}" if proved else "Nothing new is proved."
    if phase is Phase.OPEN:
        return f"KB ⊨ {',  '.join(map(str, thought.opened))}, but it cannot say which."
    if phase is Phase.PLAN:
        return f"{capital(str(step.plan))}."
    assert step.action
    facing = f", {HEADINGS[step.game.heading]}" if step.action == SHOOT else ""
    return f"{step.action.words.capitalize()}{facing}."


def _of_own_base(turn: Turn, phase: Phase) -> str:
    events = [entry.event for entry in turn.transcript]
    if phase is Phase.TELL:
        return f"The agent tells its base {counted(events.count(Event.TELL), 'sentence')}."
    return f"The agent asks its base {counted(events.count(Event.ASK), 'question')}."


def _of_logic_alone(thought: Thought, phase: Phase) -> str:
    """What logic could do here, for a player that does not do it."""
    if phase is Phase.TELL:
        return f"A knowledge base could be told {counted(len(thought.told), 'sentence')}."
    claims = ",  ".join(map(str, thought.proved if phase is Phase.ASK else thought.opened))
    return f"Logic could prove {claims}" if claims else "Logic could prove nothing new."


def _felt(state: State) -> str:
    """Every percept of the step on show, each with what it means."""
    step = state.playback.settled
    game, percept = step.game, step.game.percept
    rules, held = game.rules, len(game.grabbed)
    wumpus = the_or_a("wumpus" if game.wumpus_alive else "dead wumpus", rules.wumpuses)
    if game.dead and game.wumpus_alive:
        wumpus += ", dead or alive,"
    killed = f"{the_or_a('wumpus', rules.wumpuses)} is dead"
    if game.wumpus_alive:
        killed += f", with {rules.wumpuses - len(game.dead):,} still alive"
    meanings = {
        "bump": "Bump: a wall.",
        "scream": f"A scream: {killed}.",
        "glitter": f"Glitter: {the_or_a('gold', rules.golds)} is here!",
        "breeze": "A breeze: a pit is near.",
        "stench": f"A stench: {wumpus} is near.",
    }
    remarks = [words for name, words in meanings.items() if getattr(percept, name)]
    if 0 < held < rules.golds:
        remarks.append(f"{held:,} of {rules.golds:,} golds in hand.")
    elif held:
        gold = "all the gold" if held > 1 else "the gold"
        remarks.append(f"With {gold} in hand, climb out at {label(rules.entrance)}.")
    remarks = remarks or ["No breeze, no stench."]
    if not (step.number or state.turns.watching or state.browsing):
        remarks.append("Click a cell to walk there, or use the arrow keys.")
    return " ".join(remarks)
