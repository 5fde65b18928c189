"""Firmware for the Wavelength Box, an unofficial motorised replica of the party game."""

# Also in pyproject.toml. Reading it from the package's metadata would delay the logo.
VERSION = "0.3.1"
