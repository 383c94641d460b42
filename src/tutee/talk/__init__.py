"""Teaching by talking: hearing, understanding, dialogue and voice."""

from tutee.talk.reply import Action, Reply
from tutee.talk.understanding import Intent, understand

__all__ = ["Action", "Intent", "Reply", "understand"]
