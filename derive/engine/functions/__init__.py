"""A special function of a series."""
