"""Recognising objects by how they feel and sound."""
