from xml.etree import ElementTree

from wumpus import Cave, load_cave
from wumpus.world.grid import NORTH
from wumpus.world.svg import cave_svg


def words(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [text.text for text in texts if not text.text.isdigit()]


def test_the_whole_cave_is_drawn():
    drawn = words(cave_svg(load_cave("book")))
    assert [drawn.count(word) for word in ("PIT", "gold", "stench", "breeze")] == [3, 1, 4, 6]


def test_the_picture_of_a_walk_gives_away_nothing_else():
    walk = {(1, 1), (2, 1)}
    one = Cave(4, 4, {(3, 1)}, wumpus=(1, 4), gold=(3, 3))
    other = Cave(4, 4, {(2, 2), (4, 4)}, wumpus=(4, 3), gold=(1, 2))
    picture = cave_svg(one, walk, ((2, 1), NORTH))
    assert picture == cave_svg(other, walk, ((2, 1), NORTH))
    assert words(picture) == ["breeze"]


def test_labels_stay_text():
    assert words(cave_svg(Cave(), visited=(), labels={(2, 2): "<b>&"})) == ["<b>&"]


def test_a_vast_cave_is_cropped():
    assert len(cave_svg(Cave(1000, 1000))) < 200_000
