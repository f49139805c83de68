"""What a finished batch shows: its figures, its tables and plots, and the output folder."""
