"""Experiments: the bench, replays of conversations, and attempts at tasks."""
