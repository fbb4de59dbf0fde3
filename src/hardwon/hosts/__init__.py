"""The coding agents: each one's events, settings and transcripts."""
