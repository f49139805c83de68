"""Agents as students write them, good and bad."""

import csv
import json
import re
import shlex
import textwrap
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
from click.testing import CliRunner

from wumpus.cli import program

DOCS = Path(__file__).parent.parent / "docs"
STARTER, GYM_EXAMPLE = re.findall(
    r"```python\n(.*?)```", (DOCS / "your-agent.md").read_text(encoding="utf-8"), re.DOTALL
)

UCI_BASE = """
from enum import Enum

class Agent:
    Action = Enum("Action", "TURN_LEFT TURN_RIGHT FORWARD SHOOT GRAB CLIMB")
"""


def agent(act, top=""):
    """The text of a file whose `act` has that body, and counts its calls in `self.steps`."""
    return f"""\
import os, random, sys, time
from wumpus import Action
{top}
class MyAgent:
    def __init__(self, rules):
        self.rules, self.steps = rules, 0
    def act(self, percept):
        self.steps += 1
{textwrap.indent(textwrap.dedent(act), " " * 8)}
"""


def uci_agent(*choices):
    """It keeps its place in a class variable, and prints."""
    return f"""\
from Agent import Agent

class MyAI(Agent):
    to_do = {list(choices)}
    def getAction(self, stench, breeze, glitter, bump, scream):
        print("thinking", stench, breeze)
        name = MyAI.to_do.pop(0)
        return name and Agent.Action[name]
"""


CLIMBER = agent("return Action.CLIMB")
WANDERER = agent("return random.choice(list(Action))")


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def wumpus(arguments, exit_code=0):
    result = CliRunner().invoke(program, shlex.split(arguments), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def document(arguments):
    return json.loads(wumpus(f"{arguments} --json").stdout)


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


# It walks east, and one step less after each death.
WSU_CLASS = """\
import Action, Orientation, Percept

class Agent:
    def __init__(self):
        self.steps = 2
    def Initialize(self):
        walk = [Action.GOFORWARD] * self.steps
        self.plan = [*walk, Action.GRAB, Action.TURNLEFT, Action.TURNLEFT, *walk, Action.CLIMB]
    def Process(self, percept):
        assert isinstance(percept, Percept.Percept) and Orientation.DOWN == 3
        print("sensed", percept.glitter)
        return self.plan.pop(0)
    def GameOver(self, score):
        print("scored", score)
        self.steps -= score < -1000
"""


def zipped(files):
    """The bytes of a zip with these files, given by name as text or as bytes."""
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
