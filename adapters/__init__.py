"""The edges: chat platforms, export files and the terminal."""
