"""From contacts and knobs to clean events."""
