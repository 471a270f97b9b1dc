"""Writes the half of the package that follows from the engine's headers. The build runs it."""
