"""The calls of `Client`, by subject. Each class adds its own to those of `BasicCalls`."""
