"""Find the experiences that bear on a message, and write the card."""
