"""Greeting: real people's detections, and the simulated lobby."""

BENCHMARKS = {
    "greeting-people": "mint:run",
    "greeting-simulator": "lobby:simulator",
    "greeting-default": "lobby:default",
    "greeting-politeness": "lobby:politeness",
    "greeting-networks": "lobby:networks",
    "greeting-speed": "speed:run",
}
