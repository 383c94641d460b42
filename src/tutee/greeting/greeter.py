"""`robot.greeting`."""

from tutee.memory import Memory


class Greeting:
    def __init__(self, memory: Memory, method: str | None = None, seed: int = 0) -> None:
        self.politeness = 0.1
