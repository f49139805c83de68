"""The strips around the board, which are always in view."""
