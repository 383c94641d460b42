"""tutee on a robot with a RealSense camera. Change the topics to your robot's.

ros2 launch examples/tutee.launch.py memory:=kitchen.tutee frozen:=true
"""

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess
from launch.substitutions import LaunchConfiguration

REMAPPINGS = {
    "image": "/camera/camera/color/image_raw",
    "depth": "/camera/camera/aligned_depth_to_color/image_raw",
    "text": "/speech/text",
    "~/say": "/speech/say",
}
PARAMETERS = {"memory": "robot.tutee", "frozen": "false", "objects": "true", "poses": "true", "greeting": "false"}


def generate_launch_description():
    command = [LaunchConfiguration("tutee"), "ros", "--ros-args"]
    for ours, theirs in REMAPPINGS.items():
        command += ["-r", f"{ours}:={theirs}"]
    for name in PARAMETERS:
        command += ["-p", [f"{name}:=", LaunchConfiguration(name)]]
    return LaunchDescription(
        [
            DeclareLaunchArgument("tutee", default_value="tutee", description="The command, if it is not on the PATH."),
            *(DeclareLaunchArgument(name, default_value=value) for name, value in PARAMETERS.items()),
            ExecuteProcess(cmd=command, name="tutee", output="screen"),
        ]
    )
