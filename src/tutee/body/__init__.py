"""The human body: skeletons from any tracker, and a tracker for plain cameras."""
