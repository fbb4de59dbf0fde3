"""Connect coding agents: their hooks, and the settings that install them."""
