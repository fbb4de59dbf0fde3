"""The command line: parse, call `Hardwon`, print."""
