"""Exercises in logic: marking what a student wrote."""
