"""The book as one PDF file, set by Typst from the typeset pages."""
