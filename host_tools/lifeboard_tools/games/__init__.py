"""Conway's short games, {Left's options | Right's options}. Internal."""
