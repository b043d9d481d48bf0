"""Truncated series, their coefficients and their arithmetic."""
