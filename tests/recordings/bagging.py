"""Writes bags with `rosbags`, whose writers share no code with tutee's readers."""

import io
import sqlite3
from contextlib import closing
from functools import cache

import numpy as np
from PIL import Image
from rosbags import rosbag1, rosbag2
from rosbags.interfaces import Nodetype
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from tutee.recordings.messages.definitions import FIELDS

EPOCH = 1_700_000_000
FORMATS = ["bag", "bag-lz4", "bag-bz2", "mcap", "mcap-storage", "mcap-file", "db3", "db3-message", "db3-file", "humble"]


@cache
def store(ros1=False):
    types = get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.LATEST)
    extra = FIELDS | {"tf2_msgs/msg/TFMessage": ["geometry_msgs/TransformStamped[] transforms"]}
    for name, fields in extra.items():
        if name not in types.types:
            types.register(get_types_from_msg("\n".join(fields), name))
    return types


def message(kind, fields, ros1=False):
    """From nested dicts. What is left out is zero or empty."""

    def built(description, value):
        node, inner = description
        if node == Nodetype.NAME:
            return message(inner, value or {}, ros1)
        if node == Nodetype.BASE:
            return ("" if inner[0] == "string" else 0) if value is None else value
        value = [None] * inner[1] * (node == Nodetype.ARRAY) if value is None else value
        if inner[0][0] == Nodetype.BASE and inner[0][1][0] != "string":
            return np.asarray(value if isinstance(value, np.ndarray) else [v or 0 for v in value], inner[0][1][0])
        return [built(inner[0], one) for one in value]

    types = store(ros1)
    return types.types[kind](**{name: built(how, fields.get(name.lower())) for name, how in types.fielddefs[kind][1]})


def header(seconds, frame="camera"):
    return {"stamp": {"sec": EPOCH + int(seconds // 1), "nanosec": int(seconds % 1 * 1e9)}, "frame_id": frame}


def image(pixels, seconds=0.0, encoding="rgb8", frame="camera", padding=0, big=False):
    rows = pixels.astype(pixels.dtype.newbyteorder(">" if big else "<")).reshape(len(pixels), -1).view(np.uint8)
    rows = np.pad(rows, ((0, 0), (0, padding)), constant_values=77)
    size = {"height": len(pixels), "width": pixels.shape[1], "step": rows.shape[1], "is_bigendian": int(big)}
    return "sensor_msgs/msg/Image", {
        "header": header(seconds, frame),
        "encoding": encoding,
        "data": rows.ravel(),
        **size,
    }


def compressed(pixels, seconds=0.0, form="rgb8; jpeg compressed bgr8", before=b""):
    Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG" if "jpeg" in form else "PNG", quality=95)
    data = np.frombuffer(before + file.getvalue(), np.uint8)
    return "sensor_msgs/msg/CompressedImage", {"header": header(seconds), "format": form, "data": data}


def info(width, height, focal, frame="camera"):
    k = [focal, 0, (width - 1) / 2, 0, focal, (height - 1) / 2, 0, 0, 1]
    return "sensor_msgs/msg/CameraInfo", {"header": header(0, frame), "width": width, "height": height, "k": k}


def body(wrist, size, seconds=0.0):
    """ROS4HRI's points for someone with the left wrist at this pixel."""
    pixels = {0: (200, 60), 1: (200, 100), 2: (160, 100), 3: (155, 160), 4: (155, 220), 5: (240, 100), 8: (175, 230)}
    pixels |= {6: np.add((240, 100), wrist) / 2, 7: wrist, 11: (225, 230)}
    points = [
        dict(zip("xyc", (*np.divide(pixels[i], size).tolist(), 1.0), strict=True)) if i in pixels else {}
        for i in range(18)
    ]
    return "hri_msgs/msg/Skeleton2D", {"header": header(seconds), "skeleton": points}


def filmed(pictures, topic="/camera/image_raw", rate=10):
    return ((topic, i / rate, image(picture, i / rate)) for i, picture in enumerate(pictures))


def write(stem, entries, form="mcap"):
    """`entries` are (topic, seconds, (type, fields)). Returns the path as a user would name it."""
    storage, _, compression = form.replace("humble", "db3").partition("-")
    stem.parent.mkdir(parents=True, exist_ok=True)
    if ros1 := storage == "bag":
        writer = rosbag1.Writer(path := stem.with_suffix(".bag"))
        if compression:
            writer.set_compression(writer.CompressionFormat[compression.upper()])
    else:
        plugin = rosbag2.StoragePlugin.MCAP if storage == "mcap" else rosbag2.StoragePlugin.SQLITE3
        writer = rosbag2.Writer(path := stem, version=9, storage_plugin=plugin)
        if compression:
            writer.set_compression(rosbag2.CompressionMode[compression.upper()], rosbag2.CompressionFormat.ZSTD)
    types, connections = store(ros1), {}
    with writer:
        for topic, seconds, (kind, fields) in entries:
            if topic not in connections:
                connections[topic] = writer.add_connection(topic, kind, typestore=types)
            data = (types.serialize_ros1 if ros1 else types.serialize_cdr)(message(kind, fields, ros1), kind)
            writer.write(connections[topic], EPOCH * 10**9 + round(seconds * 1e9), data)
    if form == "humble":
        with closing(sqlite3.connect(file_of(path))) as database:
            database.execute("DROP TABLE message_definitions")
    return path


def file_of(bag):
    return bag if bag.is_file() else next(file for file in bag.iterdir() if file.suffix != ".yaml")
