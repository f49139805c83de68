"""Books differ on whether a pit's own cell is breezy, and the wumpus's own cell smelly."""

from typing import NamedTuple


class Convention(NamedTuple):
    """What is sensed in a hazard's own cell. The defaults are the simulator's."""

    pit_is_breezy: bool = False
    wumpus_is_smelly: bool = True


CONVENTIONS = [Convention(breezy, smelly) for smelly in (True, False) for breezy in (False, True)]


def allowed_conventions(arrows: int) -> list[Convention]:
    """Those that no explorer could tell from the simulator's, which comes first.

    Nobody survives a pit. But with an arrow, one can stand on the dead wumpus and smell it.
    """
    return [one for one in CONVENTIONS if one.wumpus_is_smelly or not arrows]
