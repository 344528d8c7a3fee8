"""Fitting the control file to people's texts."""
