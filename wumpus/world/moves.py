"""What a move and a shot do. The simulator, beliefs, routes and planner all use these."""

from collections.abc import Iterable

from wumpus.world.actions import FORWARD, TURN_LEFT, TURN_RIGHT, Action
from wumpus.world.grid import LEFT_OF, RIGHT_OF, Cell, Pose, Size, ahead, distance, inside

MOVES = FORWARD, TURN_LEFT, TURN_RIGHT


def pose_after(pose: Pose, action: Action | None, bump: bool = False) -> Pose:
    """Where the action leaves the explorer. After a bump, that is where it was."""
    cell, heading = pose
    if action == FORWARD and not bump:
        return ahead(cell, heading), heading
    if action == TURN_LEFT:
        return cell, LEFT_OF[heading]
    if action == TURN_RIGHT:
        return cell, RIGHT_OF[heading]
    return pose


def in_line(pose: Pose, target: Cell) -> bool:
    """Would an arrow shot from the pose fly through the target, if nothing stopped it?"""
    (x, y), (dx, dy) = pose
    east, north = target[0] - x, target[1] - y
    along, across = east * dx + north * dy, north * dx - east * dy
    return along > 0 and across == 0


def line_of_fire(pose: Pose, size: Size) -> list[Cell]:
    """The cells that are in line, from the nearest to the wall."""
    cell, heading = pose
    line = []
    while inside(cell := ahead(cell, heading), size):
        line.append(cell)
    return line


def first_hit(pose: Pose, wumpuses: Iterable[Cell]) -> Cell | None:
    """Which of these living wumpuses an arrow kills: the nearest one in its line, if any."""
    in_the_way = [cell for cell in wumpuses if in_line(pose, cell)]
    return min(in_the_way, key=lambda cell: distance(pose[0], cell), default=None)
