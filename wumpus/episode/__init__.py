"""One game from start to end: playing it, following its reasoning, saving it."""
