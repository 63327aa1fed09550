"""Reviewing a lesson while it is written: the storyboard and the live preview."""
