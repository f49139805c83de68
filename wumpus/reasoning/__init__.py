"""What the explorer can know: axioms, beliefs, odds and routes."""
