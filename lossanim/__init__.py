"""Narrated, captioned lessons on loss functions, from a transcript and a table.

The Python API is `lossanim.api`.
"""
