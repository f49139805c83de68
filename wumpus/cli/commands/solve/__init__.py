"""`wumpus solve`: a subcommand for each textbook problem."""

import click

from wumpus.cli.commands.solve import games, goals, paths

command = click.Group(
    "solve",
    commands=[
        paths.missionaries,
        paths.farmer,
        paths.maze,
        paths.puzzle,
        goals.and_or,
        games.game_tree,
        games.nim,
        paths.monkey,
        paths.blocks,
    ],
    context_settings={"show_default": True},
    help="""Solve a textbook search, game or planning problem.

    With no options, each problem solves its textbook instance. Try `wumpus solve puzzle`, and then
    add `--strategy all`. Every problem has its own --help.
    """,
)
