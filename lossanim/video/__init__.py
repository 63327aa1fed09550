"""From frames to segments to an MP4."""
