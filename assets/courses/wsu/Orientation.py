"""Stands in for the file of this name in Washington State's course."""

RIGHT, UP, LEFT, DOWN = range(4)
