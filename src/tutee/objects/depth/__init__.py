"""Finds objects in a depth image, and describes their shape."""

from tutee.objects.depth.camera import Intrinsics, cloud
from tutee.objects.depth.finding import shown, things
from tutee.objects.depth.histogram import pfh

__all__ = ["Intrinsics", "cloud", "pfh", "shown", "things"]
