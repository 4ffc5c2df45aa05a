"""Colours as the eye sees them (before gamma): newborn, surviving, dying.

Each set falls in lightness as well as changing hue, so that the three stay apart for
colour-blind eyes and at the lowest brightness. None is grey: that is the levers' glow.
"""

PALETTES: dict[str, tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]] = {
    "aurora": ((110, 255, 150), (0, 110, 255), (150, 0, 50)),
    "ember": ((255, 230, 110), (255, 70, 0), (70, 0, 170)),
    "lagoon": ((255, 205, 0), (0, 175, 190), (80, 0, 150)),
    "orchid": ((130, 255, 255), (215, 0, 200), (130, 65, 0)),
}

GLOW = (48, 48, 48)
