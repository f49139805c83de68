"""Whose turn it is: the person's, the agent's or a recording's."""

from collections.abc import Callable

from wumpus.errors import InputError
from wumpus.session.game.playback import Phase, Playback
from wumpus.session.game.recorder import Player
from wumpus.session.game.session import Session


class Turns:
    """Passes a game from one player to another, at the step on show.

    Whatever was to follow that step is dropped. If it is worth keeping, `put_aside` gets a copy.
    """

    def __init__(self, playback: Playback, put_aside: Callable[[Session], object]) -> None:
        self._playback, self._session, self._put_aside = playback, playback.session, put_aside
        self.watching = self._session.unfinished  # the agent or a recording, and not the person
        self.handed_over = False  # to the agent
        self._has_moved = False  # the person has, since the game was last handed over
        if not self.watching:
            playback.play(brisk=True)

    @property
    def in_mid_game(self) -> bool:
        """Is it the person's move?"""
        return not (self.watching or self._session.ended)

    @property
    def replaying(self) -> bool:
        return self.watching and not self.handed_over

    @property
    def length(self) -> int:
        """How many steps the game has, counting those of a recording that are not yet made."""
        session = self._session
        return session.setup.length if self.replaying and not session.ended else session.last

    @property
    def in_recording(self) -> bool:
        """Is there more of a recording to come?"""
        return self.replaying and self._playback.settled.number < self.length

    def move(self, player: Player) -> None:
        """Add a move of the person's. A stray key must not drop the rest of a recording."""
        if self.in_recording:
            raise InputError("Enter shows the next phase. A takes over, and drops the rest.")
        if not self._showing_own_moves():
            self.take_over()
        self._session.let(player)

    def take_over(self) -> None:
        self._cut()
        self.watching, self.handed_over, self._has_moved = False, False, True
        self._playback.play(brisk=True)

    def hand_over(self, agent: Player) -> None:
        self._cut()
        self.watching, self.handed_over, self._has_moved = True, True, False
        self._session.let(agent)
        self._playback.play()

    def hold(self) -> None:
        """Stop to look at something, once the move under way has been made."""
        playback = self._playback
        if self._showing_own_moves():
            playback.seek(self._session.last)
        else:
            playback.seek(playback.number - 1 if playback.phase is Phase.PLAN else playback.number)

    def _showing_own_moves(self) -> bool:
        """Keys may be pressed faster than their moves are shown. Those moves must stand."""
        playback = self._playback
        return self._has_moved and playback.brisk and playback.goal > self._session.last

    def _cut(self) -> None:
        playback, session = self._playback, self._session
        if playback.phase is Phase.PLAN:
            playback.step_back()
        if session.would_lose_game(playback.number):
            self._put_aside(session.copy())
            session.remarks.append("P brings back the game as it was.")
        session.cut(playback.number)
