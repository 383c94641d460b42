"""Generates the optional message packages with ROS's own tools, into FOLDER/optional. `.ci/ros` runs it."""

import os
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

READ = runpy.run_path(str(Path(__file__).parents[2] / "src/tutee/recordings/messages/definitions.py"))
HEADER = READ["HEADER"]
FIELDS = READ["FIELDS"] | {
    "vision_msgs/msg/Classification": [HEADER, "vision_msgs/ObjectHypothesis[] results"],
    "hri_msgs/msg/IdsList": [HEADER, "string[] ids"],
    "hri_msgs/msg/LiveSpeech": [HEADER, "string incremental", "string final", "float64 confidence", "string locale"],
    "tf2_msgs/msg/TFMessage": ["geometry_msgs/TransformStamped[] transforms"],
    "communication_skills/action/Say": ["string input", "---", "---"],  # The one field that tutee fills.
}
PROJECT = """cmake_minimum_required(VERSION 3.20)
project({name})
find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(std_msgs REQUIRED)
find_package(geometry_msgs REQUIRED)
rosidl_generate_interfaces({name} {files} DEPENDENCIES std_msgs geometry_msgs)
ament_package()
"""
MANIFEST = """<package format="3"><name>{name}</name><version>0.0.0</version><description>For tests</description>
<maintainer email="nobody@example.org">tutee</maintainer><license>Apache-2.0</license>
<buildtool_depend>ament_cmake</buildtool_depend><buildtool_depend>rosidl_default_generators</buildtool_depend>
<member_of_group>rosidl_interface_packages</member_of_group></package>
"""


def build(name, prefix, source):
    files = []
    for interface, fields in FIELDS.items():
        package, kind, title = interface.split("/")
        if package == name:
            files.append(f"{kind}/{title}.{kind}")
            (source / kind).mkdir(exist_ok=True)
            (source / files[-1]).write_text("\n".join(fields) + "\n")
    (source / "CMakeLists.txt").write_text(PROJECT.format(name=name, files=" ".join(files)))
    (source / "package.xml").write_text(MANIFEST.format(name=name))
    settings = {
        "CMAKE_PREFIX_PATH": prefix,
        "CMAKE_INSTALL_PREFIX": prefix / "optional",
        "Python3_EXECUTABLE": sys.executable,
        "BUILD_TESTING": "OFF",
    }
    for arguments in (
        ["-S", source, "-B", source / "build", *(f"-D{key}={value}" for key, value in settings.items())],
        ["--build", source / "build", "--target", "install", "-j", os.environ.get("JOBS") or str(os.cpu_count())],
    ):
        environment = os.environ | {"AMENT_PREFIX_PATH": str(prefix)}
        done = subprocess.run(["cmake", *arguments], env=environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stdout[-4000:] + done.stderr[-4000:])


def relocate(prefix):
    """The wheels' CMake files name folders of the machine that built them."""
    for file in prefix.glob("share/*/cmake/*_pyExport.cmake"):
        file.write_text(re.sub(r'"/opt/python/[^"]*"', '""', file.read_text()))


if __name__ == "__main__":
    relocate(Path(sys.argv[1]))
    for package in sorted({interface.split("/")[0] for interface in FIELDS}):
        with tempfile.TemporaryDirectory() as scratch:
            build(package, Path(sys.argv[1]), Path(scratch))
