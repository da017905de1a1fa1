"""Web and news search: one file a provider, and the chain that falls back between them."""
