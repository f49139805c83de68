"""The dialogs as values, and what their choices do."""
