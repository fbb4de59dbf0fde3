"""Measure whether experience carries over: the same target, with it and without it."""
