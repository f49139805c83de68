"""The window's model: a game's steps, who plays, and what is on show. It draws nothing."""
