"""Each thing that can be asked of a store, written once.

`Hardwon` runs an operation here or sends it to a server, and the server makes a route of it. So its
arguments are the route's fields, and its docstring is the route's description.
"""
