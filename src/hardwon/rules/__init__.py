"""Lessons and rules: how they are taught, learned, reviewed, shared and counted."""
