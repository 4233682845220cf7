"""Files, downloads and PDFs to one table of statements."""
