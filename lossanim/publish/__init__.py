"""The lesson page, the course index, and what goes beside them."""
