"""Learning when to wait, look, wave or offer a hand. Start reading at `greeter.py`."""
