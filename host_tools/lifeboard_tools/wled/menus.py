"""Where things are on WLED's own page, for messages that send its owner there."""

BACKUP = "under Config, Security & Updates"
LEDS = "under Config, LED Preferences (or LED & Hardware)"  # WLED 16 renamed it
MATRIX = "under Config, 2D Configuration"
SYNC = "under Config, Sync Interfaces"
