"""Compares Carom with published values. `make validate` runs it."""
