// Lets a Settler see what the page is still waiting for.
