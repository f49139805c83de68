"""Puzzles: a cave, a safe walk in it, and a question about each cell of the frontier."""
