"""Discourse. Importing this package imports no client, as the export reader shares `posts`."""
