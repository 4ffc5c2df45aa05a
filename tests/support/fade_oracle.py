"""What a fader must send, worked out for each LED by itself, with no shades and no tables."""

MOST_JOURNEYS = 256


def levels_of(rgb, order):
    """A colour's channels as they are sent. Where there is a white die, a grey uses only that."""
    if "W" in order and len(set(rgb)) == 1:
        return [rgb[0] * (channel == "W") for channel in order]
    return [dict(zip("RGB", rgb, strict=True)).get(channel, 0) for channel in order]


class FadeOracle:
    """Takes a Fader's calls. A position below 0 is a cell with no LED."""

    def __init__(self, order, positions, curve):
        self.order, self.curve = order, curve
        self.positions = {cell: at for cell, at in enumerate(positions) if at >= 0}
        self.starts = self.ends = {cell: [0] * len(order) for cell in self.positions}
        # The inks that each cell has set out for since all were last at rest.
        self.pasts = dict.fromkeys(self.positions, (0,))
        self.fade_ms = self.elapsed_ms = 0

    def levels(self, cell):
        done = 256 * self.elapsed_ms // self.fade_ms if self.fade_ms else 256
        pairs = zip(self.starts[cell], self.ends[cell], strict=True)
        return [(start * (256 - done) + end * done) // 256 for start, end in pairs]

    def start(self, canvas, palette, fade_ms):
        kept = slice(-1 if self.elapsed_ms == self.fade_ms else 0, None)
        self.pasts = {cell: (*past[kept], canvas[cell]) for cell, past in self.pasts.items()}
        self.starts = {cell: self.levels(cell) for cell in self.positions}
        self.ends = {
            cell: levels_of(palette[3 * canvas[cell] :][:3], self.order) for cell in self.positions
        }
        self.fade_ms = fade_ms if len(set(self.pasts.values())) <= MOST_JOURNEYS else 0
        self.elapsed_ms = 0

    def advance(self, frame_ms):
        self.elapsed_ms = min(self.elapsed_ms + frame_ms, self.fade_ms)
        return sum(self.curve[level] for cell in self.positions for level in self.levels(cell))

    def write(self, wire, gain):
        for cell, position in self.positions.items():
            for at, level in enumerate(self.levels(cell), position * len(self.order)):
                wire[at] = self.curve[level] * gain // 4096
