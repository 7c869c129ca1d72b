"""Importing conversations from other apps, and exporting them as files."""
