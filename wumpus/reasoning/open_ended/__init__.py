"""The open-ended way, for a cave that is large or whose size is hidden.

The same axioms are told, but a cell's only when it comes into view, and to a base that splits into
components. The answers are those of the textbook way, at a cost that does not grow with the cave.
"""
