"""A class's work, as it is handed in: files, folders, zips and Canvas's download."""
