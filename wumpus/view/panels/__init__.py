"""The panel beside the board, with one file for each of its pages."""
