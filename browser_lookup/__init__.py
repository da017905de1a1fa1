"""The live web for local models: search, reading, screenshots and tab control over MCP."""
