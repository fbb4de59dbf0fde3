"""Share lessons with a team through its git repository, with no server."""
