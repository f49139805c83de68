"""What the rest of the view draws with: colours, text, buttons, pages and dialogs."""
