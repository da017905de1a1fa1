"""What every front end calls: the toolbox, the handlers, and their replies."""
