"""Read instruction files, such as CLAUDE.md, as a live source of rules."""
