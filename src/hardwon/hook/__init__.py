"""The hook: it appends each event to a queue, and answers from a local index.

It runs before every prompt and around every tool call, so it imports little: no dataclasses, no
pathlib and no library. Its patterns are plain text, which `re` compiles only if they are used.
"""
