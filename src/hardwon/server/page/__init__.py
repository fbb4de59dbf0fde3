"""The page for reviewing what was learned: HTML from templates, with no build step."""
