"""The lesson page, the storyboard and the live preview."""
