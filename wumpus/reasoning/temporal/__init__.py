"""Reasoning with time: fluents, successor-state axioms and planning by satisfiability."""
