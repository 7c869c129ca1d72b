"""Bare `yuba session`: the stored conversations, to browse and change on a screen of their own."""
