"""A table as a value, and its plain forms."""
