"""Formulas, and the ways to write them: text, clauses, DIMACS and sympy."""
