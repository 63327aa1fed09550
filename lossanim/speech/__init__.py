"""From words to sound and word times."""
