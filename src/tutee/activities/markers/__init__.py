"""Tracks from a camera, through printed ArUco and AprilTag markers."""
