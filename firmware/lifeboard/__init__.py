"""Lifeboard's firmware. All of it is internal except `lifeboard.modes`."""

VERSION = "0.1.0"
