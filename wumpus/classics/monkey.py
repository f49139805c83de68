"""A monkey wants the bananas that hang from the ceiling, and there is a box in the room."""

from itertools import permutations

from wumpus.classics.classic import Classic
from wumpus.errors import InputError
from wumpus.search.strips import Facts, Operator, Planning, operator

FED, ON_BOX, ON_FLOOR = "has bananas", "on box", "on floor"


class Monkey(Planning, Classic[Facts, Operator]):
    """The monkey and bananas problem, as a STRIPS problem."""

    def __init__(self, monkey: str, box: str, bananas: str, on_box: bool = False) -> None:
        """`monkey`, `box` and `bananas` name the places where they are."""
        places = sorted({monkey, box, bananas})
        if not all(place.strip() for place in places):
            raise InputError("a place needs a name")
        if on_box and monkey != box:
            raise InputError(f"the monkey at {monkey!r} cannot be on the box at {box!r}")
        monkey_at = {place: f"monkey at {place}" for place in places}
        box_at = {place: f"box at {place}" for place in places}

        operators = [
            operator("GRASP", needs=[box_at[bananas], ON_BOX], adds=[FED]),
            operator("CLIMBDOWN", needs=[ON_BOX], adds=[ON_FLOOR], deletes=[ON_BOX]),
        ]
        for here in places:
            operators.append(
                operator("CLIMB", [box_at[here], monkey_at[here], ON_FLOOR], [ON_BOX], [ON_FLOOR])
            )
        for here, there in permutations(places, 2):
            both = [monkey_at[here], box_at[here]]
            operators += [
                operator(
                    f"GOTO({there})",
                    [monkey_at[here], ON_FLOOR],
                    [monkey_at[there]],
                    [monkey_at[here]],
                ),
                operator(
                    f"MOVEBOX({there})", [*both, ON_FLOOR], [monkey_at[there], box_at[there]], both
                ),
            ]
        super().__init__(
            initial=frozenset([monkey_at[monkey], box_at[box], ON_BOX if on_box else ON_FLOOR]),
            goal=(FED,),
            operators=operators,
            criticality={FED: 2, **dict.fromkeys(box_at.values(), 2), ON_BOX: 1, ON_FLOOR: 1},
        )

    def describe(self, state: Facts) -> str:
        return ", ".join(sorted(state, key=lambda fact: (fact == FED, fact)))
