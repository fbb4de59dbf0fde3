"""Work out the settings from arguments, the environment and the two settings files."""
