"""Files and folders in, frames and lessons out."""
