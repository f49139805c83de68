"""The words for numbers, odds, answers and endings: the same in terminal, window and report."""

from collections.abc import Sequence

# By `Outcome`. Each completes "the explorer ...".
_ENDINGS = {
    "gold": "climbed out with the gold",
    "left": "climbed out empty-handed",
    "pit": "fell into a pit",
    "eaten": "was eaten by the wumpus",
    "limit": "reached the limit on the game's length",
    "unfinished": "is still in the cave",
    "error": "was stopped by an error",
}

# By `Answer`. Each completes "the formula is entailed: ...".
MEANINGS = {
    "entailed": "it must be true",
    "refuted": "it must be false",
    "unknown": "it may be true or false",
}

# For an unknown answer whose chance is 0 or 1: the base is not told how caves are dealt.
HARDLY_DEALT = "The percepts allow both caves, but these rules deal one of them rarely or never."


def first_few(items: Sequence[object], most: int) -> str:
    """The items with commas between, and an ellipsis in place of any beyond the most."""
    shown = ", ".join(map(str, items[:most]))
    return f"{shown}, …" if len(items) > most else shown


def counted(number: int, noun: str, plural: str = "") -> str:
    """The number with its noun, such as "1 pit" or "3 pits"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ending(outcome: str, golds_held: int, golds: int, wumpuses: int) -> str:
    """How a game ended, in a cave with so many golds and wumpuses, after "the explorer"."""
    if outcome == "gold" and golds > 1:
        return f"climbed out with {golds_held:,} of {golds:,} golds"
    if outcome == "eaten" and wumpuses > 1:
        return "was eaten by a wumpus"
    return _ENDINGS[outcome]


def the_or_a(noun: str, number: int) -> str:
    """The words for one thing of so many: "the wumpus" if it is the only one, or "a wumpus"."""
    return f"the {noun}" if number == 1 else f"a {noun}"


def figure(value: float, form: str) -> str:
    """The number in that format, with a true minus sign."""
    return format(value, form).replace("-", "−")


def signed(points: float) -> str:
    """Whole points with their sign, such as "+978"."""
    return figure(points, "+,.0f") if round(points) else "0"


def percent(chance: float, decimals: int = 0) -> str:
    """A probability as a percentage, never rounded to a certainty that it is not."""
    least = 0.01 / 10**decimals  # that can be shown
    if 0 < chance <= least / 2:
        return f"<{least:.{decimals}%}"
    if 1 - least / 2 <= chance < 1 - 1e-12:
        return f">{1 - least:.{decimals}%}"
    return f"{chance:.{decimals}%}"


def deadly(risk: float) -> str:
    """The odds of a cell, which are always put as the chance of dying there."""
    return f"{percent(risk)} deadly"


def capital(text: str) -> str:
    """The text as the start of a sentence, unless it starts with a name such as a file's."""
    return text[0].upper() + text[1:] if text.partition(" ")[0].isalpha() else text


def one_line(text: str) -> str:
    """The text with control characters spelt out, so that a terminal shows it and obeys nothing."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def printable(text: str) -> str:
    """As `one_line`, but its line breaks stay."""
    return "\n".join(map(one_line, text.split("\n")))
