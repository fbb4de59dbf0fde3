"""Have a model read what the operator typed, and write the rules in it.

This runs on the operator's machine, wherever the store is, since their messages stay there.
"""
