"""Numbers and users' text as they are shown, in the terminal, the window and the report alike."""

# For an unknown answer whose chance is 0 or 1: the base is not told how caves are dealt.
HARDLY_DEALT = "The percepts allow both caves, but these rules deal one of them rarely or never."


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def figure(value: float, form: str) -> str:
    """Formatted, with a true minus sign."""
    return format(value, form).replace("-", "−")


def signed(points: float) -> str:
    return figure(points, "+,.0f") if round(points) else "0"


def one_line(text: str) -> str:
    """The text with control characters spelt out, so that a terminal shows it and obeys nothing."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def printable(text: str) -> str:
    """As `one_line`, but its line breaks stay."""
    return "\n".join(map(one_line, text.split("\n")))
