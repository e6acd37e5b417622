"""Text in, labelled sentences out. Knows no platform and no database."""
