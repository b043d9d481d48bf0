"""From text to the tokens of the grammar, with each name resolved and each LaTeX construct made a call."""
