"""The HTML report: one file, with no script and nothing to fetch."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from wumpus.evaluation.report import plots, table
from wumpus.evaluation.report.results import Standings
from wumpus.templates import load_template


def render(standings: Sequence[Standings], summary: dict[str, Any]) -> str:
    """The text of report.html."""
    used = {column for one in standings for column in table.columns(one)}
    return load_template("report.html", data_url=_data_url).render(
        standings=standings,
        summary=summary,
        settings=summary["settings"],
        glossary=[column for column in table.COLUMNS if column in used],
        plots=plots,
        table=table,
    )


def _data_url(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
