"""Bringing a new build up, with a person at the panel: `doctor` and `calibrate`. Internal."""
