"""Actions and activities."""

BENCHMARKS = {
    "cad120": "tracks:cad120",
    "optitrack": "tracks:optitrack",
    "breakfast": "sequences:breakfast",
    "teachers": "sequences:teachers",
    "rules": "reasons:rules",
    "order": "reasons:order",
    "markers": "pixels:photos",
    "tabletop": "pixels:tabletop",
    "activities-speed": "speed:run",
}
