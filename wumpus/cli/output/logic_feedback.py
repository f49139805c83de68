"""What a student is told about their axioms or their proof."""

from kb import Fault, MarkedProof
from wumpus.cli.output import marked_axioms, marked_proofs
from wumpus.cli.output.command_lines import command_line
from wumpus.evaluation.handins.handin import HandIn
from wumpus.evaluation.marks.feedback import Feedback, Finding, Line
from wumpus.evaluation.marks.rules import (
    AXIOMS_RULE,
    PROOF_RULE,
    assumes_its_goal,
    axioms_share,
    proof_share,
)
from wumpus.exercises.axioms.results import Counterexample, MarkedAxioms, MissingRule, Picture
from wumpus.world.svg import cave_svg

AXIOMS_TITLE, PROOF_TITLE = "Wumpus World axioms", "Proof"
_FAULTS = {Fault.SLIP: "A slip: ", Fault.GAP: "A gap: ", Fault.UNCHECKED: "Not counted: "}


def axioms_feedback(hand_in: HandIn, marked: MarkedAxioms) -> Feedback:
    """The file's lines, a cave for each false one, and a would-be cave for each missing rule."""
    false = [(one.axiom.line, one.counterexample) for one in marked.axioms if one.counterexample]
    findings = [_false_line(*pair) for pair in false[: marked_axioms.MOST_DRAWN]]
    findings += map(_missing_rules, marked_axioms.by_picture(marked.missing))
    return Feedback(
        hand_in,
        AXIOMS_TITLE,
        marked_axioms.verdict(marked),
        AXIOMS_RULE,
        axioms_share(marked),
        f"Checked: {hand_in.shown(marked_axioms.heading(marked))}",
        lines=[Line(str(one.axiom.line), str(one.axiom), one.holds) for one in marked.axioms],
        findings=findings,
        figures={
            "false_lines": len(false),
            "missing_rules": len(marked.missing),
            "rules": len(marked.required),
        },
    )


def proof_feedback(hand_in: HandIn, marked: MarkedProof) -> Feedback:
    """The proof's lines, and what is wrong with each."""
    lines = [
        Line(
            written.label,
            f"{'│ ' * written.depth}{written.text}   {written.justification.text}",
            not problem,
            _FAULTS[fault] + problem if fault else "",
        )
        for written, problem, _, fault in marked.lines
    ]
    verdict = marked_proofs.verdict(marked)
    if marked.lines[-1].written.formula is None:
        verdict += " The last cannot be read, so the proof does not reach the goal."
    elif not marked.problem and assumes_its_goal(marked):
        verdict += " The goal follows from unproved lines alone."
    return Feedback(
        hand_in,
        PROOF_TITLE,
        verdict,
        PROOF_RULE,
        proof_share(marked),
        f"The goal is {marked.goal}.",
        lines=lines,
        figures={"wrong_lines": marked.wrong_lines, "lines": len(lines)},
    )


def _false_line(line: int, found: Counterexample) -> Finding:
    paragraphs = [text for text, _ in marked_axioms.about_false_line(found)]
    paragraphs += filter(None, [found.remark])
    command = command_line(*found.replay_arguments())
    return Finding(f"Line {line} is false", paragraphs, _drawn(found.picture), command)


def _missing_rules(rules: list[MissingRule]) -> Finding:
    paragraphs = [text for text, _ in marked_axioms.about_missing(rules)]
    title = f"Missing: {', '.join(rule.origin for rule in rules)}"
    return Finding(title, paragraphs, _drawn(rules[0].picture))


def _drawn(picture: Picture) -> str:
    dead = [] if picture.wumpus_alive else picture.contents.get("W", [])
    return cave_svg(picture, explorer=picture.explorer, labels=dict.fromkeys(dead, "dead"))
