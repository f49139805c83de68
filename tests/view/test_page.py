"""A page's pinned and scrolling blocks."""

from pygame import FRect, Surface

from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Pen


def test_the_first_block_below_the_pinned_ones_scrolls_whatever_their_height():
    for tenths in range(300, 320):  # a rectangle rounds most of these heights
        page, tops = Page(Pen(Surface((100, 200)), 1), 100), []
        page.add(tenths / 10, lambda area, tops=tops: tops.append(round(area.y)))
        page.pin()
        page.add(500, lambda area, tops=tops: tops.append(round(area.y)))
        page.draw(FRect(0, 0, 100, 200), 100)
        assert tops[0] == 0 and tops[1] < -60
