"""`--dump-kb`: the knowledge base at the end of an episode, as a file."""

from wumpus.cli.player import Player
from wumpus.episode.attribution import disclaimer
from wumpus.episode.hindsight import final_beliefs
from wumpus.episode.own_agent import OwnAgent
from wumpus.episode.runner import Episode
from wumpus.episode.temporal_thoughts import deductions
from wumpus.kb_files import save_kb
from wumpus.world.actions import Agent


def save_dump(
    path: str, episode: Episode, player: Player, actor: Agent, own: OwnAgent | None
) -> None:
    """Save the agent's own knowledge base if it has one, and else what logic knew at the end."""
    if own and own.has_base:
        save_kb(own.base(), path, own.comments())
        return
    beliefs = final_beliefs(episode, player.engine, player.theory)
    beliefs.kb.tell_all(beliefs.supposed())  # so that the file answers as the agent would
    comments = [disclaimer(player.name), *deductions(beliefs, getattr(actor, "plans", ()))]
    save_kb(beliefs.kb, path, filter(None, comments))
