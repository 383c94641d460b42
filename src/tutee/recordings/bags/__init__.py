"""ROS 1 and ROS 2 bags, with no ROS installed."""

from tutee.recordings.bags.bag import Bag
from tutee.recordings.bags.feeling import signals
from tutee.recordings.bags.filming import captures
from tutee.recordings.bags.paths import ENDINGS, is_bag
from tutee.recordings.bags.tracks import has_tracks, table

__all__ = ["ENDINGS", "Bag", "captures", "has_tracks", "is_bag", "signals", "table"]
