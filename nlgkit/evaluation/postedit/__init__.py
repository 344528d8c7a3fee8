"""Post-edit analysis (Sripada, Reiter and Hawizy 2005, section 3). The public names are in `nlgkit`."""
