"""The prompt of `wumpus ask`."""

import sys
from cmd import Cmd
from decimal import Context

from kb import TRUE, Formula, Inquiry, LogicError, ParseError
from wumpus.cli.output.answers import answer_to, odds_in_words, print_answer, read_query
from wumpus.cli.output.proofs import draw_verdict
from wumpus.cli.output.terminal import plain_console, say
from wumpus.errors import InputError
from wumpus.files import piped_lines
from wumpus.reasoning.questions import Questions

HELP = """\
tell FORMULA      add a sentence
ask FORMULA       entailed, refuted or unknown; a bare formula is asked too
why [FORMULA]     a proof, or two cases that both fit; by default, for the last question
odds [FORMULA]    its exact probability; by default, of the last question
count [FORMULA]   how many models there are, or how many in which it is true
undo              take back the last sentence told
history           list the sentences told
quit              leave
Connectives, tightest first:  ~  &  xor  |  =>  <=>"""

_MOST_DIGITS = 60


class Prompt(Cmd):
    def __init__(self, inquiry: Inquiry, engine: str = "sat") -> None:
        super().__init__()
        self.inquiry = inquiry
        self.engine = engine  # whose working `why` shows
        self.prompt = "kb> "
        self.last_question: Formula | None = None

    def run(self, subject: str) -> None:
        say(subject)
        if not sys.stdin.isatty():
            for line in piped_lines(sys.stdin.buffer):
                if self.onecmd(self.precmd(line)):
                    break
            return None
        say("Commands: tell, ask, why, odds, count, undo, history, help, quit.")
        while True:
            try:
                return self.cmdloop()
            except KeyboardInterrupt:
                say("\nStopped; nothing is lost. Type quit to leave.")

    def onecmd(self, line: str) -> bool:
        """Obey one line, and return whether to quit. A mistake in the line ends nothing."""
        try:
            return super().onecmd(line)
        except (LogicError, InputError) as error:
            say(f"Error: {error}", err=True)
            return False

    def precmd(self, line: str) -> str:
        word, *rest = line.rstrip("? ").split(maxsplit=1) or [line.strip()]
        if word.startswith("#"):
            return ""
        return " ".join([word.lower(), *rest]) if hasattr(self, f"do_{word.lower()}") else line

    def emptyline(self) -> bool:
        return False

    def default(self, line: str) -> None:
        try:
            self.do_ask(line)
        except ParseError as error:
            raise InputError(
                f"this is neither a command (type help) nor a formula\n{error}"
            ) from None

    def do_tell(self, text: str) -> None:
        say(f"Told {self.inquiry.tell(text, 'told at the prompt')}")

    def do_ask(self, text: str) -> None:
        query = self._question(text)
        plain_console().print(draw_verdict(query, self.inquiry.ask(query)))

    def do_why(self, text: str) -> None:
        print_answer(answer_to(self._question(text), self.inquiry, self.engine))

    def do_odds(self, text: str) -> None:
        query = self._question(text)
        say(f"The probability of {query} is {odds_in_words(self.inquiry.odds(query))}.")

    def do_count(self, text: str) -> None:
        count = self.inquiry.count(read_query(text, self.inquiry) if text else TRUE)
        things = "way{} to place the hazards" if isinstance(self.inquiry, Questions) else "model{}"
        say(f"{in_figures(count)} {things.format('s' * (count != 1))}")

    def do_undo(self, text: str) -> None:
        say(f"Took back {self.inquiry.undo()}")

    def do_history(self, text: str) -> None:
        told = [f"{number}. {sentence}" for number, sentence in enumerate(self.inquiry.told, 1)]
        say("\n".join(told) or "Nothing has been told here.")

    def do_help(self, arg: str) -> None:
        say(HELP)

    def do_quit(self, text: str) -> bool:
        return True

    do_exit = do_EOF = do_quit

    def _question(self, text: str) -> Formula:
        """What the text asks or, if there is none, the last question again."""
        if text:
            self.last_question = read_query(text, self.inquiry)
        if self.last_question is None:
            raise InputError("nothing has been asked yet; add a formula")
        return self.last_question


def in_figures(count: int) -> str:
    """Python is slow to spell a huge integer, and nobody would read it."""
    if count < 10**_MOST_DIGITS:
        return f"{count:,}"
    wide, dropped = Context(Emax=10**9), count.bit_length() - 100
    return f"about {wide.multiply(count >> dropped, wide.power(2, dropped)):.4e}"
