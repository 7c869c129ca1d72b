"""Importing and exporting conversations."""

ROUTES = ()
