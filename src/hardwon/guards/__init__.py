"""Guards: pure functions from a tool call, and the calls before it, to a decision."""
