"""Teaching by talking."""
