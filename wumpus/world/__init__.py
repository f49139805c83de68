"""The cave, its rules and its simulator. Nothing here knows any logic."""
