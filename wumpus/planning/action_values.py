"""What each of the six actions is worth, so that a review can put a price on a decision."""

from collections.abc import Callable

from wumpus.planning.choices import exact_solver
from wumpus.planning.position import Position, check_plannable
from wumpus.planning.solver import Solver, State
from wumpus.reasoning.beliefs import Beliefs
from wumpus.world.actions import CLIMB, FORWARD, GRAB, SHOOT, TURN_LEFT, TURN_RIGHT, Action
from wumpus.world.grid import ENTRANCE, HEADINGS, Cell, Pose
from wumpus.world.moves import pose_after


def action_values(beliefs: Beliefs) -> dict[Action, float] | None:
    """The expected score from here on, the action's cost included, with best play after it.

    None unless the cave is known to be small and the action limit is still far off.
    """
    check_plannable(beliefs.rules, "the pricing of decisions")
    position = Position.of(beliefs)
    reward, death, arrow = position.stakes
    if not (solver := exact_solver(position)):
        return None
    board, state, cell = solver.board, solver.state(position), beliefs.cell
    if beliefs.has_gold or beliefs.gold:
        before_news = after_news = _with_gold(solver, beliefs.gold)
    else:
        before_news = solver.future(solver.depth(state))
        after_news = solver.future(solver.depth(state) - 1)

    def at(pose: Pose) -> float:
        return before_news(state._replace(pose=board.index[pose]))

    def forward() -> float:
        pose = pose_after(beliefs.pose, FORWARD)
        if pose not in board.index:
            return at(beliefs.pose)
        if pose[0] in beliefs.visited:
            return at(pose)
        if not (beliefs.has_gold or beliefs.gold):
            return solver.worth(state, (0, board.index[pose]), after_news)
        outcomes = solver.enter(state, board.index[pose])
        return sum(chance * (death + after_news(s)) for chance, s in outcomes) - death

    idle = at(beliefs.pose)
    shot = solver.worth(state, (0, state.pose), after_news) if state.arrow else idle
    climbed_out = reward if beliefs.has_gold else 0
    values = {
        FORWARD: forward(),
        TURN_LEFT: at(pose_after(beliefs.pose, TURN_LEFT)),
        TURN_RIGHT: at(pose_after(beliefs.pose, TURN_RIGHT)),
        GRAB: _with_gold(solver, None)(state) if beliefs.gold == cell else idle,
        SHOOT: shot - arrow if position.has_arrow else idle,
        CLIMB: climbed_out if cell == ENTRANCE else idle,
    }
    return {action: (value - 1) * beliefs.rules.action_cost for action, value in values.items()}


def _with_gold(solver: Solver, lying_at: Cell | None) -> Callable[[State], float]:
    """The value of a state once the gold has been seen: it lies in a cell, or is in hand."""
    board = solver.board

    def value(state: State) -> float:
        if not lying_at:
            return solver.stakes.gold + solver.leave(state)
        walks, ways_out = board.walks(state.safe, state.pose), board.ways_out(state.safe)
        poses = [board.index[lying_at, heading] for heading in HEADINGS]
        return solver.stakes.gold - 1 - min(walks[pose] + ways_out[pose] for pose in poses)

    return value
