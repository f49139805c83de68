"""The open-ended way: propagate unit clauses, and split the rest into independent components."""
