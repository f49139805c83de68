"""The built-in agents, by name. Each is imported when it is first made."""

from collections.abc import Callable
from functools import cache
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from wumpus.errors import InputError
from wumpus.world.actions import Agent
from wumpus.world.rules import Rules

if TYPE_CHECKING:
    from wumpus.reasoning.theory import Theory

AGENTS = {
    "random": "wumpus.agents.random:RandomAgent",
    "reflex": "wumpus.agents.reflex:ReflexAgent",
    "logic": "wumpus.agents.logic:LogicAgent",
    "hybrid": "wumpus.agents.hybrid:HybridAgent",
    "odds": "wumpus.agents.odds:OddsAgent",
    "planner": "wumpus.agents.planner:PlannerAgent",
    "clips": "wumpus.hosting.clips.agent:ClipsAgent",
}
TAKE_AXIOMS = ("logic", "hybrid")


def make_agent(
    name: str,
    rules: Rules,
    seed: int = 0,
    engine: str = "sat",
    axioms: "str | Path | Theory | None" = None,
    **options: Any,
) -> Agent:
    """An agent for one episode. `odds:0.3` is short for the name with its first option.

    The name of a `.clp` file makes the `clips` agent with that strategy. `axioms` is a file that
    holds another theory, or the name of a shipped one.
    """
    if axioms is not None and name.lower() not in TAKE_AXIOMS:
        raise InputError(f"other axioms can be given to {' or '.join(TAKE_AXIOMS)}, not to {name}")
    if name.lower().endswith(".clp") or name.startswith("clips:"):
        name, options = "clips", options | {"strategy": name.removeprefix("clips:")}
    name, colon, setting = name.partition(":")
    build, common, own = _agent_class(name.lower())
    if colon:
        if not own:
            raise InputError(f"the agent {name} takes no setting after a colon")
        try:
            options[own[0]] = float(setting)
        except ValueError:
            raise InputError(f"the {own[0]} of {name} is a number, not {setting!r}") from None
    if unknown := options.keys() - own:
        raise InputError(f"the agent {name} has no option {min(unknown)!r}")
    theory = _load(axioms)
    shared = {"rules": rules, "seed": seed, "engine": engine, "axioms": theory}
    return build(**{key: shared[key] for key in common}, **options)


def agent_for(theory: "Theory") -> str:
    """The name of the agent that can reason from a theory."""
    return "hybrid" if theory.has_time else "logic"


def theory_of(name: str, axioms: str | None) -> "Theory | None":
    """The theory by which to follow an agent's game. None stands for that of `logic`."""
    if axioms is None and name.lower() == "hybrid":
        axioms = "temporal"
    return _load(axioms)


def _load(axioms: "str | Path | Theory | None") -> "Theory | None":
    if axioms is None:
        return None
    # Imported late, or the process of every user's agent would load `kb` and the solver.
    from wumpus.reasoning.theory import load_axioms

    return load_axioms(axioms)


@cache
def _agent_class(name: str) -> tuple[Callable[..., Agent], list[str], list[str]]:
    """The class, which of the common arguments it takes, and its own options."""
    if name not in AGENTS:
        raise InputError(f"no agent is named {name!r}; choose from {', '.join(AGENTS)}")
    build = resolve_name(AGENTS[name])
    parameters = signature(build).parameters
    common = [key for key in ("rules", "seed", "engine", "axioms") if key in parameters]
    return build, common, [key for key in parameters if key not in common]
