"""The commands that repeat a batch, and that replay one of its episodes."""

from dataclasses import asdict

from wumpus.cli.output.command_lines import command_line, script_arguments
from wumpus.evaluation.batch.entrants import Entrant
from wumpus.evaluation.batch.jobs import Row
from wumpus.evaluation.batch.request import Request
from wumpus.evaluation.batch.schedule import Series
from wumpus.evaluation.batch.settings import Setting
from wumpus.evaluation.report.folder import Folder
from wumpus.world.cave import Cave
from wumpus.world.formats import picture_format
from wumpus.world.formats.rules_files import is_rules_file
from wumpus.world.rules import Rules

MOST_LETTERS = 7000  # a command line on Windows holds little more


def repeat(request: Request) -> str:
    """The command that plays the same batch again."""
    words, defaults = [], asdict(Request(seed=request.seed if request.exact else -1))
    for key, value in asdict(request).items():
        values = value if isinstance(value, tuple) else [value]
        for one in values if value != defaults[key] else ():
            words.append(f"--{key.replace('_', '-')}")
            if one is not True:
                words.append("{}x{}".format(*one) if key == "size" else str(one))
    return command_line("eval", *words)


def replay(request: Request, folder: Folder | None, series: Series, row: Row) -> str | None:
    """The command that shows an episode: empty if too long, and None if its cave is not kept.

    A user's file may change, so for that the command plays the recorded actions.
    """
    setting, entrant, cave = series.setting, series.entrant, row.cave
    if cave and not setting.files:
        if not folder:
            return None
        cave = folder.keep_cave(cave)
    if not entrant.file:
        return _run(request, setting, row, cave, entrant)
    return _run(request, setting, row, cave, None) if len(row.actions) <= MOST_LETTERS else ""


def replay_anywhere(request: Request, setting: Setting, row: Row, cave: Cave) -> str:
    """The command that shows an episode to someone who has neither its cave file nor its seed."""
    if len(row.actions) + 2 * cave.width * cave.height > MOST_LETTERS:
        return ""
    return _run(request, setting, row, picture_format.write_in_one_line(cave), None)


def _run(
    request: Request, setting: Setting, row: Row, cave: str | None, player: Entrant | None
) -> str:
    """With no player, the command plays the recorded actions."""
    rules_file = request.rules if request.rules and is_rules_file(request.rules) else None
    # With a rules file even the default --pits is repeated, since the file may say otherwise.
    pits = setting.rules.pit_probability
    unusual_pits = request.pits and (rules_file or pits != Rules.pit_probability)
    counts = {
        f"--{name.replace('_', '-')}": str(count)
        for name, count in request.counts.items()
        if count is not None
    }
    typed = {
        "--cave": cave,
        "--size": setting.size and not cave and "{}x{}".format(*setting.size),
        "--pits": unusual_pits and str(pits),
        **counts,
        "--rules": rules_file or ((cave or row.rules != Rules.name) and row.rules),
        "--seed": row.seed is not None and (player or not cave) and str(row.seed),
        "--agent": player and player.agent,
        "--axioms": player and player.axioms,
    }
    words = [word for key, value in typed.items() if value for word in (key, str(value))]
    if not player:
        words += script_arguments(row.actions, then_error=bool(row.error))
    return command_line("run", *words)
