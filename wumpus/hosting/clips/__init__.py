"""An agent whose strategy is a CLIPS rule base."""
