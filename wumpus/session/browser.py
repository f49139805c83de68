"""Where the user is in the list of the knowledge base."""

from collections.abc import Callable

from wumpus.session.background import Refused
from wumpus.session.game.adviser import Later
from wumpus.session.game.listing import PAGE_LENGTH, Listing
from wumpus.world.grid import Cell


class Browser:
    """The cell that filters the list, the page on show, and the sentence that is unfolded."""

    def __init__(self, fetch: Callable[[Cell | None, int], Later[Listing]]) -> None:
        self._fetch = fetch  # at the step on show
        self.filter(None)

    def filter(self, cell: Cell | None) -> None:
        """List only the sentences that name the cell, or all of them."""
        self.cell = cell
        self._latest: Later[Listing] = None
        self.turn_to(0)

    def turn_to(self, page: int) -> None:
        self.page = max(0, page)
        self.unfolded: int | None = None  # the sentence's number

    def listing(self) -> tuple[Later[Listing], bool]:
        """The page, and whether it is up to date. The old one stays while the new one is made."""
        fresh = self._fetch(self.cell, self.page)
        self._latest = fresh or self._latest
        return self._latest, fresh is not None

    def toggle(self, number: int) -> None:
        """Unfold that sentence, or fold it up again."""
        self.unfolded = None if self.unfolded == number else number

    def unfold_next(self, by: int) -> None:
        """Unfold the sentence below (1) or above (-1). Past an end of the page, turn the page."""
        listing, _ = self.listing()
        if listing is None or isinstance(listing, Refused):
            return
        numbers = [line.number for line in listing.lines]
        place = numbers.index(self.unfolded) + by if self.unfolded in numbers else min(0, by)
        if 0 <= place < len(numbers):
            self.unfolded = numbers[place]
        elif listing.first + place < listing.matching:
            self.turn_to(listing.first // PAGE_LENGTH + by)
