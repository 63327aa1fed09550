"""Respelling what the voice would get wrong."""

import re
from collections.abc import Mapping

BUILT_IN = {"MAE": "em eigh ee"}  # it spells out the other acronyms by itself


def respell(phrase: str, own: Mapping[str, str]) -> str:
    """`phrase` with every listed word replaced. A lesson's `own` list comes first."""
    known = {**BUILT_IN, **own}
    return re.sub(r"\w+(?:'\w+)?", lambda word: known.get(word[0], word[0]), phrase)
