"""`wumpus replay`: a saved episode, in the window or as a picture."""

from contextlib import closing

import click

from wumpus.cli import options
from wumpus.cli.output.terminal import say, warn
from wumpus.cli.setups import from_trace, sources
from wumpus.errors import InputError
from wumpus.outputs import Output, check_outputs


@click.command()
@click.argument("trace", type=options.parse_path)
@options.file("--export", help="Save the game in this file: .gif or .png. Needs no display.")
@click.option(
    "--step", type=click.IntRange(0), help="Export the game up to this step.  [default: the last]"
)
@click.option("--ask", metavar="FORMULA", help="End the export on the proof of this formula.")
@options.shown_engine("sat", "truth-table", "resolution", "dpll")
@click.option(
    "--width",
    type=click.IntRange(400, 3840),
    help="Of the export, in pixels.  [default: 1120 for a GIF, 2240 for a PNG]",
)
@click.option("--speed", type=click.FloatRange(0.1, 1000), help="Of the GIF.  [default: 1]")
@options.axioms()
@options.light()
@options.force()
def command(
    trace: str,
    export: str | None,
    step: int | None,
    ask: str | None,
    engine: str,
    width: int | None,
    speed: float | None,
    axioms: str | None,
    light: bool,
    force: bool,
) -> None:
    """Show a saved episode in the window, or export it as a GIF or PNG.

    --engine goes with --ask. In a cave, a truth table is drawn as the possible worlds.

    \b
    Examples:
      wumpus run --cave book --trace game.json
      wumpus replay game.json
      wumpus replay game.json --export game.gif
      wumpus replay game.json --export proof.png --step 6 --ask P31
    """
    if engine != "sat" and not ask:
        raise InputError("--engine goes with --ask")
    picture_file = Output("--export", export, "picture")
    check_outputs([picture_file], options.input_files() | {"the trace": trace}, force)
    setup = from_trace(trace).with_axioms(axioms)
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
