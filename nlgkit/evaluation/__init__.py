"""Scoring and comparing systems. The public names are in `nlgkit`."""
