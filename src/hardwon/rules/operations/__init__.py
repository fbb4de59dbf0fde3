"""What can be asked of a store about its lessons, rules and guards."""
