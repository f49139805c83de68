import doctest
import json
import re
import shlex
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from wumpus.cli import program

ROOT = Path(__file__).parent.parent
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXTS = {name: page.read_text(encoding="utf-8") for name, page in PAGES.items()}


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if ">>> " in text])
def test_examples_print_what_they_show(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(PAGES[name]), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("script", [".ci/run", ".github/workflows/tests.yml"])
def test_the_checks_run_the_readmes_test_command(script):
    [command] = re.findall(r"^python3 .* pytest.*", TEXTS["README.md"], re.MULTILINE)
    assert f"{command}\n" in (ROOT / script).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES.values(), ROOT / "CHANGELOG.md"], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_manual_lists_the_keys_of_a_run():
    result = CliRunner().invoke(program, "run --cave book --axioms classic --json")
    section = TEXTS["caves.md"].split("## Running a game")[1].split("\n## ")[0]
    first_column = "".join(re.findall(r"(?m)^\| (.*?) \|", section))
    assert set(re.findall(r"`(\w+)`", first_column)) == set(json.loads(result.stdout))


def test_the_readme_shows_what_the_checker_says(tmp_path):
    axioms, shown = re.findall(r"```text\n(.*?)```", TEXTS["README.md"], re.DOTALL)
    (tmp_path / "mine.txt").write_text(axioms, encoding="utf-8")
    result = CliRunner().invoke(program, ["check", "axioms", str(tmp_path / "mine.txt")])
    assert result.exit_code == 1 and shown in result.output


def test_the_command_for_each_section_of_the_textbook_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("horn.txt").write_text("P => Q\nP", encoding="utf-8")
    commands = re.findall(r"(?m)^\| \d.*? \| `wumpus (?!play)(.*?)`", TEXTS["teachers.md"])
    assert len(commands) > 10
    for command in commands:
        assert CliRunner().invoke(program, shlex.split(command.replace("\\|", "|"))).exit_code == 0


def test_a_teacher_can_check_one_homework_after_the_other(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("weather.txt").write_text("Wet", encoding="utf-8")
    with ZipFile("submissions.zip", "w") as hand_ins:
        for student in "s01", "s02":
            hand_ins.writestr(f"{student}/axioms.txt", "exactly_one(W[*,*])")
            hand_ins.writestr(f"{student}/proof.txt", "1. Wet  premise")
    axioms, proof = re.findall(r"(?m)^wumpus (check .*)", TEXTS["teachers.md"])
    for command in axioms, proof:
        assert CliRunner().invoke(program, command).exit_code == 0
