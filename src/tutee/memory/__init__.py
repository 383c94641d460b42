"""The SQLite file: examples, labels, teachers, other facts, and the history that undoes them."""

from tutee.memory.memory import Memory
from tutee.memory.rows import Entry, Example, Label, Record

__all__ = ["Entry", "Example", "Label", "Memory", "Record"]
