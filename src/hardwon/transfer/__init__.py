"""Carry a fact from one piece of work to the next: capture, recall and consolidation."""
