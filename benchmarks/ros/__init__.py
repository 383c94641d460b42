"""The ROS node and bags."""

BENCHMARKS = {"ros": "latency:run", "bags": "bags:run"}
