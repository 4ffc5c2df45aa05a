"""The palettes that an owner can choose from.

Each has three colours, for newborn, surviving and dying cells. A colour is red, green and blue as
the eye sees them, before gamma.

A palette's colours fall in lightness as well as changing hue, so that they stay apart for
colour-blind eyes and at the lowest brightness. None may look grey, which is kept for GLOW. Mind
that crimson is grey to protan eyes, and some violets are to tritan eyes.
"""

PALETTES: dict[str, tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]] = {
    "aurora": ((110, 255, 150), (0, 110, 255), (170, 0, 110)),
    "ember": ((255, 230, 110), (255, 70, 0), (40, 0, 190)),
    "lagoon": ((255, 205, 0), (0, 175, 190), (130, 0, 160)),
    "orchid": ((130, 255, 255), (215, 0, 200), (130, 65, 0)),
}

GLOW = (48, 48, 48)  # the faint light that shows which levers are on


def colours(palette: str) -> tuple[tuple[int, ...], ...]:
    """The three colours of a palette, given by its name or as RRGGBB,RRGGBB,RRGGBB in hex."""
    return PALETTES.get(palette) or tuple(tuple(bytes.fromhex(rgb)) for rgb in palette.split(","))
