"""Trees and graphs as Mermaid flowcharts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

MOST_NODES = 200  # Mermaid refuses a graph that is much larger


class Node(NamedTuple):
    """A box with lines of text, and an arrow to it from each of its parents."""

    lines: Sequence[str]
    parents: Sequence[int] = ()  # indices of other nodes
    round: bool = False
    marked: bool = False


def to_mermaid(nodes: Sequence[Node]) -> str:
    """A flowchart of the first nodes, and a last one that says how many are left out."""
    rows, shown = ["flowchart TD"], nodes[:MOST_NODES]
    for index, node in enumerate(shown):
        text = label(*node.lines)
        rows.append(f"n{index}([{text}])" if node.round else f"n{index}[{text}]")
        rows += [f"n{parent} --> n{index}" for parent in node.parents if parent < MOST_NODES]
    if marked := [f"n{index}" for index, node in enumerate(shown) if node.marked]:
        rows += ["classDef marked stroke-width: 4px", f"class {','.join(marked)} marked"]
    if len(nodes) > MOST_NODES:
        rows.append(f"more[{label(f'{len(nodes) - MOST_NODES:,} more nodes are left out')}]")
    return "\n  ".join(rows)


def label(*rows: str) -> str:
    """Mermaid reads HTML and Markdown in a label, so their marks are written as character codes."""
    escaped = (re.sub(r'["#$%&*<>\\_`:;\x00-\x1f]', lambda c: f"#{ord(c[0])};", r) for r in rows)
    return '"' + "<br/>".join(filter(None, escaped)) + '"'
