"""Learn from a passed and a failed attempt at one brief, if the transcripts bear it out."""
