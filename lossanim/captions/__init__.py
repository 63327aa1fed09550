"""From timed words to cues and caption files."""
