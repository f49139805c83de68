"""The part of the cave that the map of a possible world shows."""

from wumpus.session.game.worlds import WIDEST_MAP, _span


def test_a_map_spends_no_room_outside_the_cells_that_matter():
    assert _span([5, 4, 7]) == range(4, 8)
    assert _span([12, 20, 28]) == range(12, 12 + WIDEST_MAP)
    assert _span([28, 20, 12]) == range(29 - WIDEST_MAP, 29)
