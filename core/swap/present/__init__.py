"""A swap test as sentences, tables, files and figures."""
