"""A result to pass on: as a picture, as text, as a web page, as a PDF and as an article for the local paper."""
