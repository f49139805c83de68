"""Marks, and the feedback that goes with them."""
