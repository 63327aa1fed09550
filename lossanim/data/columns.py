"""Which columns to take, from their headings and from what the author named."""

import re
import unicodedata
from collections.abc import Sequence

from lossanim.data.dataset import Columns
from lossanim.problems import Problem, unknown

Roles = dict[str, list[int]]  # the positions of the columns that play each role


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b")


_ACTUAL = _any_of("actuals?|y?true|(ground)?truth|y?obs|observed|measured")
_PERHAPS_ACTUAL = _any_of("targets?|^real$|^y( ?test)?$")
_PREDICTED = _any_of("y?preds?|predict(ed|ions?)?|forecast(s|ed)?|estimate[ds]?|fitted|y ?hat|ŷ")
_ERROR = _any_of("err|errors?|resid|residuals?")
# Bounds, values worked out from others, and notes about a column.
_ASIDE = _any_of(
    "lower|upper|low|high|lo|hi|lwr|upr|lb|ub|max|maximum|minimum|bounds?|interval|ci|range"
    r"|confidence|quantile|percentile|[pq] \d+|std|stdev|stddev|sd|se|sigma|var|variance|deviation"
    "|uncertainty|abs|absolute|squared|log|scaled|normali[sz]ed|cumulative|diff|difference|delta"
    "|bias|ratio|accuracy|loss|r?mse|map?e|rank|lag|id|index|date|timestamp|horizon|name|type"
    "|method|version|status|flag|notes?|(?<!per )(year|quarter|month|week|day|period|step)$"
)
_UNSIGNED = _any_of(
    "sq|sqr|square|percent|percentage|pct|rel|relative|mean|avg|average|total|sum|rms|size"
    "|magnitude|standard|standardi[sz]ed|studenti[sz]ed|margin|rate|count|code|message|bars?"
)
_LABELS = (
    *("labels?", "names?", "items?", ".* name", "title", "product", "house", "address", "city"),
    *("country", "region", "store", "sample", "date", "day", "month", "id"),
)
_LISTED = 30
_LONGEST = 200


def choose(headings: Sequence[str], named: Columns) -> Roles:
    """The columns of one of a dataset's three shapes, and a label column if there is one."""
    given = {
        role: [_position(name, headings) for name in names] for role, names in _names(named).items()
    }
    usual = _usual(headings, but={at for found in given.values() for at in found})
    roles = {role: given.get(role) or usual[role] for role in _shape(given, usual)}
    if "predicted" in roles and "predicted" not in given and len(roles["actual"]) == 1:
        roles["predicted"] = _alike(roles["predicted"], roles["actual"][0], headings)
    _require(roles, headings)
    return roles | ({"label": label} if (label := given.get("label") or usual["label"]) else {})


def recognised(headings: Sequence[str], named: Columns) -> set[int]:
    """The positions of the headings that promise numbers."""
    wanted = {_words(name) for names in _names(named).values() for name in names} - {""}
    return {at for at, text in enumerate(headings) if _role(text) or _words(text) in wanted}


def _names(named: Columns) -> dict[str, tuple[str, ...]]:
    given = {role: names for role, names in vars(named).items() if names}
    return {role: (names,) if isinstance(names, str) else names for role, names in given.items()}


def _words(heading: str) -> str:
    """`PredictedPrice2` and `predicted_price_2` both give `predicted price 2`."""
    text = re.sub(r"²|(\^|\*\*) ?2|\|", " squared ", heading[:_LONGEST])
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text)
    return " ".join(re.findall(r"[^\W\d_]+|\d+", text.casefold()))


def _role(heading: str) -> str | None:
    words, without_unit = _words(heading), _words(re.split(r"[(\[]", heading)[0])
    roles = {"actual": _ACTUAL, "predicted": _PREDICTED, "errors": _ERROR}
    found = [role for role, pattern in roles.items() if pattern.search(words)]
    if len(found) > 1 or _ASIDE.search(words):
        return None
    if found == ["errors"] and (_UNSIGNED.search(words) or "%" in heading):
        return None
    if found:
        return found[0]
    return "x" if without_unit == "x" else "y" if _PERHAPS_ACTUAL.search(without_unit) else None


def _usual(headings: Sequence[str], but: set[int]) -> Roles:
    free = {at: _words(heading) for at, heading in enumerate(headings) if at not in but}
    if any("max" in words.split() for words in free.values()):  # otherwise `min` is minutes
        free = {at: words for at, words in free.items() if "min" not in words.split()}
    roles = {at: _role(headings[at]) for at in free}
    found = {
        role: [at for at in free if roles[at] == role]
        for role in ("actual", "predicted", "errors", "x", "y")
    }
    labels = [at for name in _LABELS for at in free if re.fullmatch(name, free[at])]
    return found | {
        "actual": found["actual"] or found["y"],
        "y": found["actual"] or found["y"],
        "label": labels[:1],
    }


def _shape(given: Roles, usual: Roles) -> tuple[str, ...]:
    shapes = [("actual", "predicted"), ("x", "y"), ("x", "actual"), ("errors",)]
    asked = [role for role in given if role != "label"]
    possible = [shape for shape in shapes if set(asked) <= set(shape)]
    if not possible:
        raise Problem(f"{' and '.join(f'--{role}' for role in asked)} cannot be used together")
    complete = (shape for shape in possible if all(role in given or usual[role] for role in shape))
    return next(complete, possible[0])


def _alike(predicted: list[int], actual: int, headings: Sequence[str]) -> list[int]:
    """Beside `Profit Actual`, `Profit Predicted` is a prediction and `Sales Predicted` is not."""
    subject = set(_ACTUAL.sub("", _words(headings[actual])).split()) - {"y"}
    alike = [at for at in predicted if subject <= set(_words(headings[at]).split())]
    rivals = any(_role(text) == "actual" for at, text in enumerate(headings) if at != actual)
    return alike if alike or rivals else predicted


def _position(name: str, headings: Sequence[str]) -> int:
    found = [at for at, heading in enumerate(headings) if heading == name.strip()] or [
        at for at, heading in enumerate(headings) if _words(heading) == _words(name) != ""
    ]
    if not found:
        raise Problem(f"{unknown('column', name, filter(None, headings))} {_listing(headings)}")
    if len(found) > 1:
        raise Problem(f"{len(found)} columns are called '{name}'; rename all but one")
    return found[0]


def _require(roles: Roles, headings: Sequence[str]) -> None:
    if missing := [f"--{role}" for role, found in roles.items() if not found]:
        other = " (or use --errors, or --x and --y)" if "predicted" in roles else ""
        raise Problem(
            f"cannot tell which columns to use; name them with {' and '.join(missing)}{other}. "
            + _listing(headings)
        )
    used = [at for found in roles.values() for at in found]
    for at in used:
        if used.count(at) > 1:
            raise Problem(f"column '{headings[at]}' is named twice")
        if headings.count(headings[at]) > 1:
            raise Problem(f"several columns are called '{headings[at]}'; rename all but one")
    for role, found in roles.items():
        if len(found) > 1 and role not in ("predicted", "errors"):
            rivals = " or ".join(f"'{headings[at]}'" for at in found[:_LISTED])
            raise Problem(f"the {role} values could be {rivals}; choose with --{role}")


def _listing(headings: Sequence[str]) -> str:
    names = [repr(heading[:_LONGEST]) for heading in headings if heading]
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return f"The columns are {', '.join(names[:_LISTED])}{more}."
