"""The one way out: every connection is resolved once, judged, and made to what was judged."""
