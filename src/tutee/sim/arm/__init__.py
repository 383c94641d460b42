"""An arm with seven joints that lifts, shakes, drops, crushes and pushes boxes, and records torques and sound."""
