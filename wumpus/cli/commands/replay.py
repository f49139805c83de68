"""`wumpus replay`: a saved episode, in the window or as a picture."""

from contextlib import closing

import click

from wumpus.cli import options
from wumpus.cli.commands.play import from_trace, light_option, sources, with_axioms
from wumpus.cli.output.terminal import say, warn
from wumpus.errors import InputError
from wumpus.outputs import Output, check_outputs


@click.command()
@click.argument("trace", type=options.parse_path)
@options.file("--export", help="Write a .gif or a .png. Needs no display.")
@click.option(
    "--step", type=click.IntRange(0), help="Export the game up to this step.  [default: the last]"
)
@click.option("--ask", metavar="FORMULA", help="End the export on the proof of this formula.")
@click.option(
    "--engine",
    type=click.Choice(["resolution", "dpll", "truth-table"]),
    help="With --ask, show this algorithm's steps. A truth table is the possible worlds.",
)
@click.option(
    "--width",
    type=click.IntRange(400, 3840),
    help="Of the export, in pixels.  [default: 1120 for a GIF, 2240 for a PNG]",
)
@click.option("--speed", type=click.FloatRange(0.1, 1000), help="Of the GIF.  [default: 1]")
@options.axioms()
@light_option
@options.force()
def command(
    trace: str,
    export: str | None,
    step: int | None,
    ask: str | None,
    engine: str | None,
    width: int | None,
    speed: float | None,
    axioms: str | None,
    light: bool,
    force: bool,
) -> None:
    """Show a saved episode in the window, or export it as a GIF or PNG.

    \b
    Examples:
      wumpus run --cave book --trace game.json
      wumpus replay game.json
      wumpus replay game.json --export game.gif
      wumpus replay game.json --export proof.png --step 6 --ask P31
    """
    if engine and not ask:
        raise InputError("--engine goes with --ask")
    picture_file = Output("--export", export, "picture")
    check_outputs([picture_file], {"the trace": trace, "the axioms": axioms}, force)
    setup = with_axioms(from_trace(trace), axioms)
    if export:
        from wumpus.session.game.walkthrough import ENGINES, Method
        from wumpus.view.export import write

        method = next((m for m in ENGINES if ENGINES[m] == engine), Method.PROOF)
        for remark in write(setup, sources(), export, step, ask, width, speed or 1, light, method):
            warn(remark)
        picture_file.mark()
        say(f"Wrote {export}")
    elif (step, ask, width, speed) != (None,) * 4:
        raise InputError("--step, --ask, --width and --speed go with --export")
    else:
        from wumpus.view.window import Window

        with closing(Window(setup, sources())) as window:
            window.state.options.light = light
            window.state.playback.play()
            window.run()
