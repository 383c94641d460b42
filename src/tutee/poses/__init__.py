"""Body poses, from any tracker or a plain camera."""
