"""A table worked through to its metrics, as text."""

from lossanim.catalog import METRICS
from lossanim.data.facts import Facts
from lossanim.data.numerals import denoised

_MOST_ROWS = 30


def summary(facts: Facts) -> dict[str, float]:
    values = {name: float(denoised(getattr(facts, name).value)) for name in (*METRICS, "delta")}
    return {"n": int(facts.n.value), **values}


def worked_table(facts: Facts) -> str:
    shown = range(min(int(facts.n.value), _MOST_ROWS))
    columns = ["actual", "predicted"] * facts.has_values + ["error", "size", "square"]
    cells = [["", *({"size": "absolute", "square": "squared"}.get(c, c) for c in columns)]]
    for row in (facts.row_at(index, index + 1) for index in shown):
        cells.append([row.name[:30], *(getattr(row, column).label for column in columns)])
    totals = (facts.error_sum, facts.size_sum, facts.rss)
    cells.append(["sum", *[""] * (len(columns) - 3), *(total.label for total in totals)])
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [
        "   ".join([name.ljust(widths[0]), *map(str.rjust, values, widths[1:])])
        for name, *values in cells
    ]
    if facts.n > len(shown):
        lines.insert(-1, f"... and {int(facts.n.value) - len(shown):,} more")
    if facts.has_values:
        lines.append(f"\nerror = {facts.convention}")
    lines.append(f"\nn      = {facts.n.label}")
    for name in METRICS:
        title = name.capitalize() if name == "huber" else name.upper()
        lines.append(f"{title:<6} {getattr(facts, name).with_unit.equation}")
    return "\n".join(lines) + f" (delta {facts.delta.equation})"
