"""The panel in a browser: a view of a simulated board, or of an attached one. Internal."""
