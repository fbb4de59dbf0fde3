"""What can be asked of a store about its episodes, cards and conversations."""
