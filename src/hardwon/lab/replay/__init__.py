"""Pass recorded conversations through the hook's own code, in a scratch store."""
