"""Finding math markup in narration, which would be shown and read out as it stands."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from lossanim.script.model import Script

_MATH = re.compile(
    r"(?<![\w$])\$\$ ?[^$]+\$\$"
    r"|(?<![\w$])\$[\w\\(|-][^$]*(?<![\s(])\$(?![\w²])"  # and not "$5 to $10", or "$5-$10"
    r"|\\[A-Za-z]{2,}"
    r"|(?<!\S)[^\s$]+\^\S*[\w})]"
)


def math_warnings(script: Script) -> Iterator[str]:
    for sentence in script.sentences:
        typed = [word for word in sentence.words if word.typed]
        if found := _MATH.search(" ".join(word.text for word in typed)):
            ends = list(accumulate(len(word.text) + 1 for word in typed))
            line = typed[bisect_right(ends, found.start())].line
            yield (
                f"{script.path}:{line}: '{found[0]}' is math markup, which is shown and read out "
                "as typed; write it in words"
            )
