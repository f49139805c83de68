"""Playing a batch: who plays which caves, in which process, and the database of episodes."""
