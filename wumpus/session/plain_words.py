"""Any formula about the cave, and the solver's verdict on it, said in English."""

from typing import NamedTuple

from kb import COUNTING, MORE, Answer, Formula, Op, opposite
from wumpus.reasoning.temporal.fluents import ACTIONS
from wumpus.world.actions import Percept
from wumpus.world.grid import HEADINGS, Size, label, neighbours

MOST_LISTED = 6

# How to say that a symbol is true, and that it is false. Its cell takes the place of {}.
SYMBOLS = {
    "P": ("there is a pit at {}", "there is no pit at {}"),
    "W": ("there is a wumpus at {}", "there is no wumpus at {}"),
    "B": ("there is a breeze at {}", "there is no breeze at {}"),
    "S": ("there is a stench at {}", "there is no stench at {}"),
    "OK": ("{} is safe", "{} is not safe"),
    "In": ("{} is in the cave", "{} is outside the cave"),
    "Dead": ("an arrow has killed a wumpus at {}", "no arrow has killed a wumpus at {}"),
    "Alive": ("a wumpus is alive", "no wumpus is alive"),
}
# The same for the symbols that end in a time, which is said after them.
FLUENTS = {
    "L": ("the explorer is at {}", "the explorer is not at {}"),
    "OK": SYMBOLS["OK"],
    "HaveArrow": ("the explorer has the arrow", "the explorer has no arrow"),
    "WumpusAlive": SYMBOLS["Alive"],
    **{
        f"Facing{way.capitalize()}": (f"it faces {way}", f"it does not face {way}")
        for way in HEADINGS.values()
    },
    **{
        name.capitalize(): (f"it perceives a {name}", f"it perceives no {name}")
        for name in Percept._fields
    },
    **{
        kind: (f"the action is {action.words}", f"the action is not {action.words}")
        for action, kind in ACTIONS.items()
    },
}
# Of an arrow, whose number is the last index.
_OF_AN_ARROW = {
    "Hit": ("arrow {1} killed a wumpus at {0}", "arrow {1} killed no wumpus at {0}"),
    "Past": ("arrow {1} flew on past {0}", "arrow {1} did not fly past {0}"),
}
_LIVING_WUMPUS = ("a living wumpus is at {}", "no living wumpus is at {}")
_BESIDE = {"P": "a pit is {}beside it", "W": "a wumpus is {}beside it"}
_HOW_MANY = {Op.EXACTLY_ONE: "exactly one", Op.AT_MOST_ONE: "at most one", Op.XOR: "an odd number"}
_HOW_MANY |= {Op.EXACTLY: "exactly {}", Op.AT_MOST: "at most {}"}  # their bound fills the {}
_PLURALS = {"P": "pits", "W": "wumpuses", "B": "breezes", "S": "stenches"}


class Phrase(NamedTuple):
    """The words for a formula, and for its negation."""

    true: str
    false: str
    compound: bool = False  # it needs brackets inside another phrase

    @property
    def nested(self) -> str:
        return f"[{self.true}]" if self.compound else self.true


def in_words(formula: Formula, size: Size) -> str:
    """What the formula says about a cave of that size."""
    return formula.fold(lambda part, phrases: _phrase(part, phrases, size)).true


def verdict(query: Formula, answer: Answer) -> str:
    """What the solver found."""
    true, false = (f"({f})" if len(f.args) > 1 else f for f in (query, opposite(query)))
    if answer is Answer.UNKNOWN:
        return f"KB ∧ {true} and KB ∧ {false} are satisfiable"
    return f"KB ∧ {false if answer else true} is unsatisfiable"


def _phrase(formula: Formula, parts: list[Phrase], size: Size) -> Phrase:
    """The phrase for a formula, given those for its arguments."""
    op, args = formula.op, formula.args
    if op is Op.SYMBOL:
        return _of_symbol(formula)
    if op is Op.NOT:
        return Phrase(parts[0].false, parts[0].true, args[0].op is Op.NOT and parts[0].compound)
    if not args:
        return Phrase("true", "false") if op is Op.AND else Phrase("false", "true")
    if idiom := _idiom(formula):
        return idiom
    nested = [part.nested for part in parts]
    if op is Op.IFF:
        right = nested[1] if args[1].op in (Op.IFF, Op.IMPLIES) else parts[1].true
        words = f"{nested[0]} just when {_beside(formula, size) or right}"
    elif op is Op.IMPLIES:
        words = f"if {nested[0]}, then {_beside(formula, size) or nested[1]}"
    elif op in (Op.AND, Op.OR):
        words = (", and " if op is Op.AND else ", or ").join(nested)
    else:
        verb = "are" if formula.name else "is"
        words = f"{_HOW_MANY[op].format(formula.name)} of these {verb} true: {'; '.join(nested)}"
    return Phrase(words, f"it is not true that [{words}]", True)


def _of_symbol(symbol: Formula) -> Phrase:
    if symbol.name == MORE:
        return Phrase(MORE, MORE)
    kind, place = _split(symbol)
    *indices, last = place.strip("()").split(",")
    cell = f"({','.join(indices)})"  # if the last index is a time or an arrow
    if kind in FLUENTS and len(indices) != 1:  # OK[1,2] has a cell and no time
        true, false, _ = _about(cell, FLUENTS[kind])
        return Phrase(f"{true} at time {last}", f"{false} at time {last}")
    if kind in _OF_AN_ARROW:
        true, false = _OF_AN_ARROW[kind]
        return Phrase(true.format(cell, last), false.format(cell, last))
    if kind in SYMBOLS:
        return _about(place, SYMBOLS[kind])
    return Phrase(f"{symbol.name} is true", f"{symbol.name} is false")


def _idiom(formula: Formula) -> Phrase | None:
    """Shorter words for the usual ways to join symbols, such as "a pit at (3,1) or (2,2)"."""
    op, args = formula.op, formula.args
    if any(arg.op is not Op.SYMBOL for arg in args):
        return None
    kinds, places = zip(*(_split(arg) for arg in args if arg.name != MORE), strict=True)
    if op is Op.AND and kinds == ("W", "Alive"):
        return _about(places[0], _LIVING_WUMPUS)
    kind = kinds[0]
    if set(kinds) != {kind} or kind not in _PLURALS or op not in (Op.OR, *COUNTING):
        return None
    if len(places) < len(args):
        places += ("others",)
    if op is Op.OR:
        return _about(_listed(places, "or"), SYMBOLS[kind])
    how_many, everywhere = _HOW_MANY[op].format(formula.name), places == ("(*,*)",)
    if op in (Op.EXACTLY_ONE, Op.AT_MOST_ONE):
        where = "cell" if everywhere else f"of {_listed(places, 'or')}"
        words = _about(f"{how_many} {where}", SYMBOLS[kind]).true
    else:
        where = "in the cave" if everywhere else f"among {_listed(places, 'and')}"
        words = f"there are {how_many} {_PLURALS[kind]} {where}"
    return Phrase(words, f"it is not true that {words}")


def _beside(rule: Formula, size: Size) -> str | None:
    """The words for the causes of a breeze or a stench, if they name every cell beside it."""
    sign, causes = rule.args
    kind, place = _split(sign)
    if kind not in ("B", "S") or causes.op is not Op.OR:
        return None
    if place == "(x,y)":
        around = {"(x-1,y)", "(x+1,y)", "(x,y-1)", "(x,y+1)"}
    elif (indices := place.strip("()").partition(","))[0].isdecimal() and indices[2].isdecimal():
        around = set(map(label, neighbours((int(indices[0]), int(indices[2])), size)))
    else:
        return None
    named = set(map(_split, causes.args))
    for cause, words in _BESIDE.items():
        if named - {(cause, place)} == {(cause, cell) for cell in around}:
            return words.format("there or " if (cause, place) in named else "")
    return None


def _split(symbol: Formula) -> tuple[str, str]:
    """P[3,1] as "P" and "(3,1)"."""
    kind, _, indices = symbol.name.partition("[")
    return kind, f"({indices.rstrip(']')})"


def _about(place: str, sayings: tuple[str, str]) -> Phrase:
    place = place.replace("(*,*)", "some cell")
    return Phrase(sayings[0].format(place), sayings[1].format(place))


def _listed(places: tuple[str, ...], joiner: str) -> str:
    if len(places) > MOST_LISTED:
        return f"{', '.join(places[:MOST_LISTED])} {joiner} others"
    *others, last = places
    return f"{', '.join(others)} {joiner} {last}" if others else last
