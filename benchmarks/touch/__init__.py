BENCHMARKS = {
    "cy101": "accuracy:cy101",
    "touch-sets": "accuracy:other_sets",
    "touch-choosing": "choosing:run",
    "touch-speed": "speed:run",
    "touch-large": "speed:large",
    "touch-arm": "simulated:run",
}
