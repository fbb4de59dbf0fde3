"""Turn an operator's report on an answer into an episode."""
