"""The line under the board, which says what is happening."""

from kb.proof import Rule
from wumpus.session.adviser import Why
from wumpus.session.playback import Phase
from wumpus.view import theme
from wumpus.view.state import State
from wumpus.view.theme import Colour, capital
from wumpus.wording import counted, signed
from wumpus.world.actions import SHOOT
from wumpus.world.game import Outcome
from wumpus.world.grid import HEADINGS, label

ENDINGS = {
    Outcome.GOLD: ("Out with the gold!", "gold", theme.GOLD),
    Outcome.LEFT: ("Out, but empty-handed.", "ladder", theme.TEXT),
    Outcome.PIT: ("Fell into a pit.", "pit", theme.PIT),
    Outcome.EATEN: ("Eaten by the wumpus.", "wumpus", theme.WUMPUS),
    Outcome.LIMIT: ("Out of time.", "deadly", theme.TEXT),
    Outcome.ERROR: ("The agent failed.", "deadly", theme.PIT),
}


def caption(state: State) -> tuple[str, str, Colour]:
    """A heading, a sentence and a colour."""
    playback = state.playback
    game = playback.step.game
    if state.notice:
        return "Note", capital(state.notice), theme.GOLD
    if state.editor:
        return "Edit", f"Click a cell to place or remove: {state.editor.tool}", theme.ACCENT
    if state.proof_is_open and isinstance(why := state.why(), Why):
        return "Why?", _of_proof(state, why), theme.GOLD
    if playback.step.error:
        return "Failed", playback.step.error, theme.PIT
    if state.over and game.outcome:
        words, _, colour = ENDINGS[game.outcome]
        return "The end", f"{words} Score {signed(game.score)}.", colour
    if state.hinted:
        plan = state.hinted_plan()
        return "Hint", f"The planner would {plan}." if plan else "Thinking…", theme.GOLD
    if playback.running and not playback.moving:
        return "Wait", "Thinking…", theme.DIM
    if state.watching and not state.blind and playback.phase is not Phase.PERCEIVE:
        return playback.phase.name, _of_phase(state), theme.ACCENT
    settled = playback.settled
    return label(settled.game.cell), _felt(state), theme.ACCENT


def _of_proof(state: State, why: Why) -> str:
    if not why.lines:
        both = ": it is true in one cave and false in another" * bool(why.caves)
        return f"{why.explanation.verdict}{both}."
    line = why.lines[state.lines_shown - 1]
    if line.premise:
        return f"{line.text()}:  {line.reason}"
    if line.reason == Rule.SUPPOSITION:
        return f"Suppose that {line.text()}."
    return f"So {line.text()}, by {line.reason}."


def _of_phase(state: State) -> str:
    step, phase = state.playback.step, state.playback.phase
    thought = step.thought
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
    facing = f", {HEADINGS[step.game.heading]}" * (step.action == SHOOT)
    return f"{step.action.words.capitalize()}{facing}."


def _felt(state: State) -> str:
    """Every percept of the step on show, each with what it means."""
    step = state.playback.settled
    game, percept = step.game, step.game.percept
    meanings = {
        "bump": "Bump: a wall.",
        "scream": "A scream: the wumpus is dead.",
        "glitter": "Glitter: the gold is here!",
        "breeze": "A breeze: a pit is near.",
        "stench": f"A stench: the {'' if game.wumpus_alive else 'dead '}wumpus is near.",
    }
    remarks = [words for name, words in meanings.items() if getattr(percept, name)]
    if game.has_gold:
        remarks.append("You have the gold: climb out at (1,1).")
    elif not (step.number or state.watching):
        remarks.insert(0, "Find the gold, and climb out here.")
    return " ".join(remarks) or "No breeze, no stench."
