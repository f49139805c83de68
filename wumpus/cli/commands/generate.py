"""`wumpus generate`: cave files."""

import secrets
from pathlib import Path

import click

from wumpus.cli import options
from wumpus.cli.output.terminal import progress_bar, say
from wumpus.episode.no_guess import no_guess_cave
from wumpus.errors import InputError
from wumpus.outputs import make_folder, write_whole
from wumpus.world.cave import Cave
from wumpus.world.formats.cave_files import WRITERS
from wumpus.world.formats.rules_files import is_rules_file, rules_for
from wumpus.world.grid import Size

MOST_CAVES = 1_000_000


@click.command()
@click.option(
    "--count", type=click.IntRange(1, MOST_CAVES), default=1, metavar="N", help="How many caves."
)
@options.out(
    metavar="DIR|FILE",
    help="Save the caves. A file's name has a suffix.  [default: print the cave]",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    default="picture",
    show_default=True,
    help="The project's own file format, or a course's.",
)
@options.no_guess()
@options.size()
@options.pits()
@options.count_options
@options.seed()
@options.rules(help="A course's name, or a .toml file.  [default: the format's, or classic]")
@options.force()
def command(
    count: int,
    out: str | None,
    form: str,
    no_guess: bool,
    size: Size | None,
    pits: float | None,
    seed: int | None,
    rules: str | None,
    force: bool,
    **counts: int | None,
) -> None:
    """Deal caves and write them as files.

    The caves have consecutive seeds, and each file in a folder is named after its own. In a
    no-guess cave, the gold is among the first 400 cells that logic explores.

    \b
    Examples:
      wumpus generate --size 6 --no-guess
      wumpus generate --size 10 --wumpuses 3 --pit-count 8
      wumpus generate --count 100 --format uci --out caves
    """
    chosen = rules_for(rules or ("classic" if form == "picture" else form), size, pits, **counts)
    # What the format cannot hold is refused now, before any file is written.
    if form != "picture":
        for each in [size] if size else [layout.size for layout in chosen.layouts]:
            WRITERS[form](Cave.random(chosen, 0, each))
    # Teachers deal caves for grading here, so a fresh seed has too many values to be searched for.
    first = secrets.randbits(64) if seed is None else seed
    seeds = range(first, first + count)
    deal = no_guess_cave if no_guess else Cave.random

    def text(seed: int) -> str:
        return WRITERS[form](deal(chosen, seed, size))

    if out is None:
        if count > 1:
            raise InputError("several caves need a folder: add --out DIR")
        click.echo(text(first).rstrip("\n"))
        click.echo(f"Seed {first}.", err=True)
        return
    try:
        files = _files(out, seeds)
        # Even a cave that was generated is kept: its seed may be lost, and a class may use it.
        if not force and (taken := next(filter(Path.exists, files.values()), None)):
            raise InputError(f"{taken} exists; add --force to replace it")
        if rules and is_rules_file(rules):  # not even --force replaces an input
            for path in files.values():
                if path.exists() and path.samefile(rules):
                    raise InputError(f"{path} is both the rules and --out; give --out another name")
        with progress_bar("Caves", count) as show:
            for done, (own_seed, path) in enumerate(files.items(), 1):
                cave = text(own_seed)
                make_folder(path.parent)
                write_whole(path, cave)
                show(completed=done)
    except OSError as error:
        raise InputError(f"cannot write to {out}: {error.strerror}") from None
    if count == 1:
        say(f"Wrote {files[first]}, seed {first}.")
    else:
        say(f"Wrote {count:,} caves to {out}, seeds {first} to {seeds[-1]}.")


def _files(out: str, seeds: range) -> dict[int, Path]:
    path = Path(out)
    looks_like_a_file = path.suffix and not path.is_dir() and not out.endswith(("/", "\\"))
    if not (looks_like_a_file or path.is_file()):
        return {seed: path / f"cave-{seed}.txt" for seed in seeds}
    if len(seeds) > 1:
        advice = "" if path.exists() else f"; for a folder of that name, type {out}/"
        raise InputError(f"{out} names a file, and several caves need a folder{advice}")
    return {seeds[0]: path}
