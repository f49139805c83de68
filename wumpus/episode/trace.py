"""Trace files: an episode saved as JSON, with all that is needed to play it again."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from wumpus.episode.runner import Episode, Script, run_episode
from wumpus.errors import InputError
from wumpus.files import check_version, read_text
from wumpus.outputs import write_whole
from wumpus.reasoning.temporal.beliefs import beliefs_by
from wumpus.reasoning.theory import Theory, parse_axioms, shipped
from wumpus.reasoning.ways import built_in, theory_for
from wumpus.wording import one_line
from wumpus.world.actions import parse_actions
from wumpus.world.formats import picture_format
from wumpus.world.rules import Rules

FORMAT, VERSION = "wumpus-trace", 2


class Trace(NamedTuple):
    """An episode, who played it, and with which axioms."""

    episode: Episode
    agent: str | None = None  # None if the actions were given, or played by a person
    axioms: Theory | None = None  # None if the game was played with the built-in ones


def save_trace(trace: Trace, path: str | Path) -> None:
    """Write the trace as one JSON object."""
    episode = trace.episode
    document = {
        "format": FORMAT,
        "version": VERSION,
        "agent": trace.agent,
        "rules": asdict(episode.rules),
        "axioms": _written(trace.axioms, episode.rules),
        "cave": picture_format.write(episode.cave).splitlines(),
        "actions": "".join(episode.actions),
        "score": episode.score,
        "outcome": episode.outcome,
        "error": episode.error,
    }
    write_whole(path, json.dumps(document, indent=2) + "\n")


def load_trace(path: str | Path) -> Trace:
    """Read a trace. Its score and outcome come from playing the actions again."""
    text = read_text(path)
    try:
        return _trace(json.loads(text))
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}: this is not a trace, which is JSON ({error.msg})"
    except InputError as error:
        cause = str(error)
    except KeyError as error:
        cause = f"the trace has no {error}"
    except (AttributeError, RecursionError, TypeError, ValueError) as error:
        cause = f"the trace is damaged ({error})"
    raise InputError(f"{path}: {cause}")


def _trace(document: Any) -> Trace:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("this is not a trace; `wumpus run --trace FILE` writes one")
    check_version("the trace", document["version"], VERSION)
    fields = dict(document["rules"])
    if document["version"] == 1:
        fields["wumpuses"] = 1 if fields.pop("has_wumpus") else 0
    rules = Rules(**fields)
    cave = picture_format.read(list(enumerate(document["cave"], 1)))
    actions = parse_actions(document["actions"])
    episode = run_episode(cave, Script(actions, document.get("error")), rules)
    if len(episode.actions) < len(actions):
        raise InputError(
            f"the game is over after {len(episode.actions)} of its {len(actions)} actions"
        )
    agent = document["agent"] and str(document["agent"])
    return Trace(episode, agent, _theory(document.get("axioms"), rules))


def _written(axioms: Theory | None, rules: Rules) -> dict[str, Any] | None:
    """The axioms as a trace holds them: in full, since their file may change or be elsewhere."""
    if axioms is None or theory_for(rules, axioms) is built_in(rules):
        return None
    return {"name": Path(axioms.name).name, "lines": axioms.text.split("\n")}


def _theory(written: Any, rules: Rules) -> Theory | None:
    """The axioms that a trace holds. Their name is only for show: no file is opened by it."""
    if written is None:
        return None
    text = "\n".join(written["lines"])
    if text == shipped("temporal").text:
        theory = shipped("temporal")
    else:
        theory = parse_axioms(text, one_line(written["name"]))
    beliefs_by(rules, axioms=theory)  # refuses axioms that cannot be used under these rules
    return theory
