"""Respelling what the voice would get wrong."""

import re
from collections.abc import Mapping

# Left to itself, the voice says "me" for MAE, and runs the last letters of MSE together.
BUILT_IN = {"MAE": "em eigh ee", "MSE": "em ess ee", "RMSE": "ar em ess ee"}


def respell(phrase: str, own: Mapping[str, str]) -> str:
    """`phrase` with every listed word replaced. A lesson's `own` list comes first."""
    known = {**BUILT_IN, **own}
    return re.sub(r"\w+(?:'\w+)?", lambda word: known.get(word[0], word[0]), phrase)
