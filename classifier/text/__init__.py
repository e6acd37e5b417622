"""Text before any model reads it: sentences, markup, language and words."""
