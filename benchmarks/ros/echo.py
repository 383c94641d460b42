"""The bare transport: a node that answers each image at once, with a text as long as a verdict."""

import contextlib
import json
import sys

import rclpy
from rclpy.executors import ExternalShutdownException
from sensor_msgs.msg import Image
from std_msgs.msg import String


def answer(image):
    stamp = {"sec": image.header.stamp.sec, "nanosec": image.header.stamp.nanosec}
    publisher.publish(String(data=json.dumps({"stamp": stamp, "padding": " " * 600})))


rclpy.init(args=[])
node = rclpy.create_node("echo", namespace=sys.argv[1])
publisher = node.create_publisher(String, "echo/verdict", 20)
node.create_subscription(Image, "echo/image", answer, 1)
node.create_subscription(Image, "echo/paired/image", lambda image: None, 1)
node.create_subscription(Image, "echo/paired/depth", answer, 1)
with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
    rclpy.spin(node)
