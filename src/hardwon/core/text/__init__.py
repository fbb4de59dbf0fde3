"""Pure functions over what people write: words, names, values, passages and fences."""
