"""The board: the cave as the explorer knows it, and the reasoning drawn over it."""
