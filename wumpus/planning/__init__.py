"""Imagined futures, and what each move is worth in them. Nothing here says what is safe now."""
