"""Exact laws, and estimators that turn data into an answer with an error bar."""
