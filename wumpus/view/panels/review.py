"""The panel that tells bad luck from bad reasoning."""

from functools import partial
from heapq import nlargest

from wumpus.episode.appraisal import NOTABLE_COST, Appraisal, why_unpriced
from wumpus.reasoning.questions import cells_of
from wumpus.session.game.adviser import Review
from wumpus.session.state import State
from wumpus.view.bars.caption import ending
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.wording import capital, counted, signed
from wumpus.world.actions import in_words

MOST_ROWS, MOST_FACTS = 30, 8


def write(page: Page, state: State) -> None:
    last = state.session.steps[-1]
    score = last.game.score
    words, icon, colour = ending(last.game)
    actions = last.number if last.action else max(0, last.number - 1)  # a failure is no action
    page.row(icon, words, signed(score), f"After {counted(actions, 'action')}", colour)
    if last.plan and last.plan.why_give_up:
        page.row("?", "Why it gave up", "", last.plan.why_give_up, theme.GOLD)
    review = state.adviser.review()
    if not isinstance(review, Review):
        page.not_ready(review)
        return
    _false_axioms(page, review)
    _mistakes(page, state, review)
    if review.appraisal:
        _points(page, state, review.appraisal, score)
    elif actions:
        page.heading("Skill and luck")
        reason = why_unpriced(last.game.rules)
        reason = reason or "decisions are priced only in small caves whose size is told"
        page.text(f"{capital(reason)}.", 13, theme.DIM)


def _false_axioms(page: Page, review: Review) -> None:
    if review.false_axioms:
        page.heading("False in this cave", colour=theme.PIT)
    for instance, facts, going_on in review.false_axioms:
        if going_on:
            page.text(f"Were the game to go on with {in_words(going_on)}:", 12, theme.DIM)
        page.cited(instance, f"line {instance.axiom.line}", colour=theme.PIT, size=14)
        if facts:
            page.chips(facts[:MOST_FACTS], 13, label="but here")
        page.lit.update(cells_of(instance)[:1])


def _jump(state: State, step: int) -> partial[None]:
    """To the moment of the decision, with what was known then."""
    return partial(state.playback.seek, step - 1)


def _mistakes(page: Page, state: State, review: Review) -> None:
    mistakes = review.mistakes
    remark = "click one to go there" if mistakes else ""
    page.heading("Mistakes", "by the built-in axioms" if state.session.setup.axioms else remark)
    if error := state.session.steps[-1].error:
        page.row("!", "It ended in an error", "error", error, theme.PIT)
    elif not mistakes:
        page.row("safe", "None", "", "No action went against what logic knew.", theme.SAFE)
    if len(mistakes) > MOST_ROWS:
        page.text(f"The last {MOST_ROWS} of {len(mistakes):,}", 12, theme.DIM)
    for step, kind, cell, reason in mistakes[-MOST_ROWS:]:
        page.row("!", f"Step {step:,}", kind, reason, theme.PIT, click=_jump(state, step))
        if step - 1 == state.playback.number:
            page.lit.add(cell)


def parts(appraisal: Appraisal, score: int) -> list[tuple[str, int]]:
    """The last is what is left, so that the whole numbers add up to the score."""
    shares = [
        ("The best play expected", round(appraisal.expected)),
        ("Skill: what decisions cost", -round(appraisal.cost)),
    ]
    last = "Luck: how the cave turned out"
    if round(appraisal.unplayed):
        shares.append((last, round(appraisal.luck)))
        last = "Not played out"
    return [*shares, (last, score - sum(points for _, points in shares))]


def _points(page: Page, state: State, appraisal: Appraisal, score: int) -> None:
    page.heading("Skill and luck", "expected points")
    for words, points in [*parts(appraisal, score), ("Score", score)]:
        page.cited(words, signed(points), colour=theme.TEXT, size=14)
    costly = [decision for decision in appraisal.decisions if decision.cost >= NOTABLE_COST]
    if costly:
        page.heading("Decisions that cost points")
    worst = nlargest(MOST_ROWS, costly, key=lambda decision: decision.cost)
    for step, action, best, cost, _ in sorted(worst):
        title, better = f"Step {step:,}: {action.words}", f"Better: {best.words}"
        page.row("↓", title, f"−{cost:,.1f}", better, theme.GOLD, click=_jump(state, step))
