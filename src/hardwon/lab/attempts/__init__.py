"""Make attempts: give a brief to any agent's command, in a git worktree of its own."""
