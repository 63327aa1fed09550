"""How good a place is to end a line or a cue."""

import re

FORBIDDEN = 500.0


def _words(text: str) -> set[str]:
    return set(text.split())


_ARTICLES = {"a", "an", "the"}
_PREPOSITIONS = _words(
    "about above across after against along among around at before behind below beside "
    "between beyond by during for from in inside into near of off on onto over per than "
    "through to toward towards under until with within without"
)
_CONJUNCTIONS = _words(
    "although and as because but if nor or since so that though unless when where whether "
    "which while who yet"
)
_LEANING = _words("each every its my no our their these this those very your")
_VERBS = _words("are can does has have is was were will would")
_NUMBER_WORDS = re.compile(
    r"(minus|negative|plus|point|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven"
    r"|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty(-\w+)?|hundred|thousand|\w+illion)"
)


def cost(before: str, after: str) -> float:
    """The price of a break between two words."""
    if re.search(r"[.?!…][\"'”’)]*$", before):
        return 0.0
    if re.search(r"[,;:—–][\"'”’)]*$", before):
        return 2.0
    last, first = before.lower().split()[-1], after.lower().split()[0].strip(".,;:?!")
    if last in _ARTICLES or last in _PREPOSITIONS:
        return FORBIDDEN
    opens_phrase = first in _CONJUNCTIONS or first in _PREPOSITIONS
    is_number = last[-1].isdigit() or _NUMBER_WORDS.fullmatch(last)
    if is_number and not (opens_phrase or first in _VERBS):
        return FORBIDDEN  # more of the number follows, or its unit
    if last in _CONJUNCTIONS or last in _LEANING or first == "squared":
        return 60.0
    if opens_phrase:
        return 6.0 if first in _CONJUNCTIONS else 14.0 if first == "of" else 9.0
    return 24.0 if first in _VERBS or first in _ARTICLES or last in _VERBS else 36.0
