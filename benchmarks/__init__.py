"""Long measurements on real data. See docs/benchmarks.md."""
