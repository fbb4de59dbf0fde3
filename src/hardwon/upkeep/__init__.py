"""Work on the store as a whole: vectors, forgetting, export and import."""
