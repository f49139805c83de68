"""Says whose reasoning is on show, so that a player who does not reason is not thought to."""

from wumpus.agents import AGENTS

OWN_BASE = "Tell and Ask are from the agent's own self.kb. The map is logic's."

_LOGIC = "The reasoning on show is what logic could prove"
_WITHOUT_LOGIC = ("random", "reflex")

NOT_YOURS = f"{_LOGIC}, not yours."
NO_BASE = f"{_LOGIC}, not the agent's. To see its own, keep a KnowledgeBase as self.kb."


def disclaimer(agent: str | None) -> str:
    """A note for a game of the named agent, or of given actions. None is due if it uses logic."""
    name = (agent or "").lower()
    kind = name.partition(":")[0]
    if kind in _WITHOUT_LOGIC:
        return f"{_LOGIC}, not the agent's: {kind} has no knowledge base."
    if kind in AGENTS or name.endswith(".clp"):
        return ""
    return f"{_LOGIC}, not the player's."
