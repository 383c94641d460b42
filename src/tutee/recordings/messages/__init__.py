"""What ROS messages mean. They are read by their fields alone, so live ones and those from a bag share this code."""
