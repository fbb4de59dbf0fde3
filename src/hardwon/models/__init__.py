"""The embedder, and every way to reach a language model.

Only `embedder`, `request` and `roles` are light enough for the hook to import.
"""
