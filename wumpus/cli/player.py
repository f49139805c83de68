"""The player that the options of `wumpus run` describe: an agent, or the actions given."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from wumpus.agents import theory_of
from wumpus.cli.dealing import Deal
from wumpus.cli.output.command_lines import script_arguments
from wumpus.episode.runner import Script
from wumpus.hosting.loading import TIME_LIMIT, open_agent, source_of
from wumpus.hosting.transcript import Debugging
from wumpus.reasoning.theory import Theory
from wumpus.world.actions import Action, Agent


@dataclass(frozen=True)
class Player:
    """Who chooses the actions, and by which theory and engine the game is followed."""

    agent: str
    actions: list[Action] | None
    then_error: bool
    engine: str
    axioms: str | None
    time_limit: float

    @property
    def name(self) -> str | None:
        """The agent's name, or None if the actions were given."""
        return self.agent if self.actions is None and not self.then_error else None

    @property
    def is_built_in(self) -> bool:
        return self.name is not None and not source_of(self.agent)

    @cached_property
    def theory(self) -> Theory | None:
        """None stands for the theory of `logic`."""
        return theory_of(self.agent, self.axioms)

    @contextmanager
    def opened(self, deal: Deal, debugging: Debugging) -> Iterator[Agent]:
        """The agent for one episode. A wrong `--agent` is refused even if the actions are given."""
        with open_agent(self.agent, self.engine, self.time_limit, debugging, self.theory) as new:
            agent = new(deal.rules, deal.agent_seed)
            yield self._script() or agent

    def _script(self) -> Script | None:
        error = "the agent failed here" if self.then_error else None
        return None if self.name else Script(self.actions or [], error)

    @property
    def arguments(self) -> list[str]:
        """The arguments that choose this player again."""
        words = [] if self.name else script_arguments("".join(self.actions or []), self.then_error)
        if self.agent != "logic" and (self.name or self.theory):
            words += ["--agent", self.agent]
        if self.name and self.time_limit != TIME_LIMIT:
            words += ["--time-limit", f"{self.time_limit:g}"]
        if self.axioms:
            words += ["--axioms", self.axioms]
        if self.engine != "sat":
            words += ["--engine", self.engine]
        return words

    def __str__(self) -> str:
        return f"the {self.name} agent" if self.name else "the actions given"
