"""A digest as a file: text, Markdown, JSON or an HTML report."""
