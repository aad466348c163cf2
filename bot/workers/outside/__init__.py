"""Outside agents: workers that run elsewhere, and bring each call to the gate. Surfaces use `gateway.py`."""
