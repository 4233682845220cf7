"""The bytes of each file format to a table of text."""
