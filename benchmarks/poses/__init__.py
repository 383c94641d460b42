"""Benchmarks of poses."""
