"""The bundled lessons and their tables."""
