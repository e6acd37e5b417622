"""Reads the files that people export from chats, forums and spreadsheets. `channels.read_exports` is the way in."""
