"""The textbook problems, each stated for the general strategies in `wumpus.search`."""
