"""The full reply to a question, which is the same on the command line and at the prompt."""

from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from kb import EXPORTS, Answer, Explanation, Formula, Inquiry, LimitError, Working
from wumpus.cli.output.proofs import draw_verdict, print_explanation
from wumpus.cli.output.terminal import plain_console, say, warn
from wumpus.errors import InputError
from wumpus.reasoning.evidence import Shot
from wumpus.reasoning.questions import Questions
from wumpus.reasoning.ways import built_in
from wumpus.wording import HARDLY_DEALT
from wumpus.world.cave import Cave


class Reply(NamedTuple):
    """An answer, with all that is shown of its reasons."""

    why: Explanation
    caves: tuple[Cave, ...] = ()
    odds: float | None = None  # only in a cave, and only if the rules give what was perceived any
    working: Working | None = None  # shown in place of the explanation
    shots: tuple[Shot, ...] = ()  # so far, which say what is dead in each of the caves

    def written_as(self, notation: str) -> str:
        """The working, or else the explanation, in a notation such as latex."""
        return self.working.written_as(notation) if self.working else EXPORTS[notation](self.why)


def answer_to(query: Formula, inquiry: Inquiry, engine: str = "sat") -> Reply:
    """The answer and its reasons. Any engine but `sat` adds its working."""
    working = None if engine == "sat" else inquiry.working(query, engine)
    return _explained(query, inquiry)._replace(working=working)


def _explained(query: Formula, inquiry: Inquiry) -> Reply:
    why = inquiry.explain(query)
    if not isinstance(inquiry, Questions):
        return Reply(why)
    settled = why.answer is not Answer.UNKNOWN
    if settled and inquiry.beliefs.theory is built_in(inquiry.beliefs.rules):
        return Reply(why, odds=float(bool(why.answer)))
    caves = () if settled else inquiry.real_caves(why)
    reply = Reply(why, caves, shots=inquiry.beliefs.shots)
    with suppress(InputError, LimitError):
        return reply._replace(odds=inquiry.odds(query))
    return reply


def read_query(text: str, inquiry: Inquiry) -> Formula:
    """Outside a cave any name is a symbol, so one that was never told only earns a warning."""
    query = inquiry.read(text.rstrip("? "))
    if not isinstance(inquiry, Questions):
        told = set(inquiry.kb.symbols(inquiry.told))
        for name in [name for name in query.symbols() if name not in told][:3]:
            spellings = {other.lower(): other for other in sorted(told)[:10_000]}
            close = get_close_matches(name.lower()[:40], spellings, n=1)
            advice = f"; did you mean {spellings[close[0]]}?" if close else ""
            warn(f"no sentence mentions {name[:40]}{advice}")
    return query


def print_answer(reply: Reply) -> None:
    """Print the verdict, the odds if it is unknown, and then the reasons."""
    console, why = plain_console(), reply.why
    console.print(draw_verdict(why.query, why.answer))
    if why.answer is Answer.UNKNOWN and reply.odds is not None:
        console.print(f"Its probability is {odds_in_words(reply.odds)}.")
        if not reply.caves:
            console.print("That is by the real rules, which say more than the base was told.")
        elif reply.odds in (0, 1):
            console.print(HARDLY_DEALT)
    console.print()
    if reply.working:
        say(str(reply.working))
    else:
        print_explanation(console, why, reply.caves, reply.shots)


def odds_in_words(chance: float) -> str:
    """Rounding never makes a doubt look like a certainty."""
    rounded = f"{chance:.4g}"
    return f"1 − {1 - chance:.3g}" if rounded == "1" and chance < 1 else rounded
