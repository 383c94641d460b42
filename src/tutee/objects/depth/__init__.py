"""Finds objects in a depth image, and describes their shape."""

from tutee.objects.depth.camera import Intrinsics, cloud

__all__ = ["Intrinsics", "cloud"]
