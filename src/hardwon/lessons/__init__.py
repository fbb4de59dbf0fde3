"""The lesson library: what comes into it, and how a lesson's standing changes."""
