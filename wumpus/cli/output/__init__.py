"""How results are put in the terminal."""
