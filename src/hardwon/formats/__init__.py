"""Read the files that people and other tools write, and write hardwon's own."""
