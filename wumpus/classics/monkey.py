"""A monkey wants the bananas that hang from the ceiling, and there is a box in the room."""

from itertools import permutations

from wumpus.classics.classic import Classic
from wumpus.errors import InputError
from wumpus.search.strips import Facts, Operator, Planning, operator

FED, ON_BOX, ON_FLOOR = "has bananas", "on box", "on floor"


class Monkey(Planning, Classic[Facts, Operator]):
    def __init__(self, monkey: str, box: str, bananas: str, on_box: bool = False) -> None:
        """The first three say where each is."""
        places = sorted({monkey, box, bananas})
        if not all(place.strip() for place in places):
            raise InputError("a place needs a name")
        if on_box and monkey != box:
            raise InputError(f"the monkey at {monkey!r} cannot be on the box at {box!r}")
        me = {place: f"monkey at {place}" for place in places}
        it = {place: f"box at {place}" for place in places}

        operators = [
            operator("GRASP", needs=[it[bananas], ON_BOX], adds=[FED]),
            operator("CLIMBDOWN", needs=[ON_BOX], adds=[ON_FLOOR], deletes=[ON_BOX]),
        ]
        for here in places:
            operators.append(
                operator("CLIMB", [it[here], me[here], ON_FLOOR], [ON_BOX], [ON_FLOOR])
            )
        for here, there in permutations(places, 2):
            both = [me[here], it[here]]
            operators += [
                operator(f"GOTO({there})", [me[here], ON_FLOOR], [me[there]], [me[here]]),
                operator(f"MOVEBOX({there})", [*both, ON_FLOOR], [me[there], it[there]], both),
            ]
        super().__init__(
            initial=frozenset([me[monkey], it[box], ON_BOX if on_box else ON_FLOOR]),
            goal=(FED,),
            operators=operators,
            criticality={FED: 2, **dict.fromkeys(it.values(), 2), ON_BOX: 1, ON_FLOOR: 1},
        )

    def describe(self, state: Facts) -> str:
        return ", ".join(sorted(state, key=lambda fact: (fact == FED, fact)))
