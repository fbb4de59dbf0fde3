"""Turn what reviewers keep asking for in pull requests into candidates."""
