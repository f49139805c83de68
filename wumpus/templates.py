"""The HTML templates in the assets."""

from collections.abc import Callable

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from wumpus.files import ASSETS


def load_template(name: str, **filters: Callable[..., str]) -> Template:
    """The template of that name. It escapes what it shows, and an unknown variable is an error."""
    path = ASSETS / name
    environment = Environment(
        loader=FileSystemLoader(path.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(filters)
    return environment.get_template(path.name)
