"""One file for each command: it reads the options, calls the library and prints."""
