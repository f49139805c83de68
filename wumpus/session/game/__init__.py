"""One game: its steps, who makes them, which is on show, and what can be asked about it."""
