"""One running process: its node, its health, and the loops that it keeps going."""
