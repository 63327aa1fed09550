"""Checking typed numbers against the table, and turning plain prose into a lesson."""
