"""Copies of a workspace, kept outside it, from which any change to it can be undone."""
