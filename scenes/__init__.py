"""The bundled Manim scenes, one class to a file."""
