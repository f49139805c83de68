"""A user's agent, as the simulator sees it: each percept becomes a request to its process."""

from contextlib import suppress

from wumpus.errors import AgentError
from wumpus.hosting.process import AgentProcess
from wumpus.hosting.protocol import Request
from wumpus.hosting.transcript import Transcript
from wumpus.world.actions import Action, HearsScore, Percept
from wumpus.world.rules import Rules


class HostedAgent(HearsScore):
    """A user's agent in one cave. Its clock runs only on its turn, so a viewer may pause."""

    def __init__(self, process: AgentProcess, rules: Rules, seed: int) -> None:
        self._process, self._rules, self._seed = process, rules, seed
        self._history: list[tuple[Request, Action]] = []
        self._tries_left = process.tries
        self._last_score: int | None = None  # between two tries

    @property
    def awaits_try(self) -> bool:
        """Whether it has finished one try, and is to play the same cave again."""
        return self._last_score is not None

    def act(self, percept: Percept) -> Action:
        request: Request = ("act", tuple(percept))
        if not self._history:
            request = ("begin", tuple(percept), self._rules, self._seed)
        elif self.awaits_try:
            request, self._last_score = ("again", tuple(percept), self._last_score), None
        try:
            action = self._ask(request)
        except AgentError as error:
            if self._process.is_own_failure(error, self._seed):
                raise
            action = self._ask_a_new_process(request, error)
        self._history.append((request, action))
        return action

    def game_over(self, score: int) -> None:
        """Pass the score on, if the agent is of a kind that is told it."""
        if not self._process.takes_tries:
            return
        self._tries_left -= 1
        if self._tries_left:
            self._last_score = score  # it is sent as the next try begins, which a failure costs
        else:
            with suppress(AgentError):  # no game is left for a failure to cost
                self._process.ask(("finish", score))

    def take_transcript(self) -> Transcript:
        """What it has printed, told and asked since the last call, and where it failed."""
        return self._process.take_transcript()

    def _ask(self, request: Request) -> Action:
        if request[0] == "begin":
            self._process.begin_episode(self._seed)
        elif request[0] == "again":
            self._process.start_clock()
        return Action(self._process.ask(request))

    def _ask_a_new_process(self, request: Request, failure: AgentError) -> Action:
        """Play the cave again up to here. If play takes another course, the failure stands."""
        self._process.close()
        try:
            for earlier, action in self._history:
                if self._ask(earlier) != action:
                    raise failure
            return self._ask(request)
        except AgentError as error:
            self._process.note_own_failure(error)
            raise
