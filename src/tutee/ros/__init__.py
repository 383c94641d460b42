"""The ROS 2 node. It runs on the user's own `rclpy`, and translates topics and services to one `Tutee`."""
