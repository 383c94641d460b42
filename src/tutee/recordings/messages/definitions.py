"""The fields of messages from outside ROS 2's standard set, for bags that hold no definitions (Humble's sqlite)."""

HEADER = "std_msgs/Header header"
_RESULTS = "vision_msgs/ObjectHypothesisWithPose[] results"

FIELDS = {
    "audio_common_msgs/msg/AudioData": ["uint8[] data"],
    "audio_common_msgs/msg/AudioDataStamped": [HEADER, "audio_common_msgs/AudioData audio"],
    "audio_common_msgs/msg/AudioInfo": [
        "uint8 channels",
        "uint32 sample_rate",
        "string sample_format",
        "uint32 bitrate",
        "string coding_format",
    ],
    "hri_msgs/msg/NormalizedPointOfInterest2D": ["float32 x", "float32 y", "float32 c"],
    "hri_msgs/msg/Skeleton2D": [HEADER, "hri_msgs/NormalizedPointOfInterest2D[18] skeleton"],
    "vision_msgs/msg/Point2D": ["float64 x", "float64 y"],
    "vision_msgs/msg/Pose2D": ["vision_msgs/Point2D position", "float64 theta"],
    "vision_msgs/msg/BoundingBox2D": ["vision_msgs/Pose2D center", "float64 size_x", "float64 size_y"],
    "vision_msgs/msg/BoundingBox3D": ["geometry_msgs/Pose center", "geometry_msgs/Vector3 size"],
    "vision_msgs/msg/ObjectHypothesis": ["string class_id", "float64 score"],
    "vision_msgs/msg/ObjectHypothesisWithPose": [
        "vision_msgs/ObjectHypothesis hypothesis",
        "geometry_msgs/PoseWithCovariance pose",
    ],
    "vision_msgs/msg/Detection2D": [HEADER, _RESULTS, "vision_msgs/BoundingBox2D bbox", "string id"],
    "vision_msgs/msg/Detection3D": [HEADER, _RESULTS, "vision_msgs/BoundingBox3D bbox", "string id"],
    "vision_msgs/msg/Detection2DArray": [HEADER, "vision_msgs/Detection2D[] detections"],
    "vision_msgs/msg/Detection3DArray": [HEADER, "vision_msgs/Detection3D[] detections"],
}
"""As in audio_common, hri_msgs 2 and vision_msgs 4."""
