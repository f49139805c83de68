"""Marking a student's axioms: which lines are false, and which rules are still missing."""
