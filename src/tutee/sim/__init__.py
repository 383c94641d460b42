"""Simulated worlds, on MuJoCo."""
