"""Reads the files that people export from chats, forums and spreadsheets. `reading.read_exports` is the way in."""
