"""`hardwon serve`: the JSON API, MCP over HTTP, and the page. It keeps no state of its own."""
