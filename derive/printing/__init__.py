"""Series as text and LaTeX, in the form that a paper would print."""
