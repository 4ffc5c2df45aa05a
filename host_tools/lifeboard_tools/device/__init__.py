"""Talk to a board on USB: find it, flash it and use its link. Internal."""
