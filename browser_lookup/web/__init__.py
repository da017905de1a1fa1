"""The HTTP front end: an API, MCP over HTTP, and a page."""
