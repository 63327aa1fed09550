"""Numbers that an author typed: checking them, correcting them, and staging plain prose."""
