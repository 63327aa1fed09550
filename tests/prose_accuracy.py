"""Recall and false alarms of the check: `python tests/prose_accuracy.py SET [-v]`.

The scripts in prose_scripts/SET are right as they stand. Each number that states something of
the table stands in <angle brackets>; a seeded generator makes one of them wrong at a time.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lossanim.data.source import Table
from lossanim.prose import importing, plain
from lossanim.prose.numbers import Number, find_numbers
from lossanim.prose.report import Finding, findings
from lossanim.prose.style import restyled

SCRIPTS = Path(__file__).parent / "prose_scripts"


@dataclass
class Score:
    right: int = 0
    accused: list[str] = field(default_factory=list)
    planted: Counter[str] = field(default_factory=Counter)
    missed: list[str] = field(default_factory=list)
    fixed: int = 0  # caught, and plain enough for a fix to change
    put_right: int = 0  # fixed, and to the original value
    rewritten: int = 0  # right numbers that a fix would change
    bystanders: list[str] = field(default_factory=list)  # accused because of another's error

    @property
    def caught(self) -> int:
        return self.planted.total() - len(self.missed)


def checked(text: str, path: Path) -> tuple[Finding, ...]:
    table = Table(SCRIPTS / f"{path.stem.partition('-')[0]}.csv")
    return findings(importing.with_table(plain.parse(text, path), table)[0])


def mistakes(
    number: Number, others: list[Number], chance: random.Random
) -> Iterator[tuple[str, str]]:
    """A slip in a leading digit, and one of: a wrong power of ten, sign or neighbour."""
    size = number.size.normalize()
    second_digit = len(size.as_tuple().digits) > 1
    slip = 10.0 ** (size.adjusted() - second_digit) * chance.choice([-2, -1, 1, 2, 3])
    value = number.value
    values = {"digit": value + slip if (value + slip) * value > 0 else value - slip}
    near = [o.value for o in others if size != o.size and size / 3 < o.size < size * 3]
    kinds = {"power": value * chance.choice([10, 0.1] if size >= 100 else [10])}
    kinds |= {"sign": -value} if number.signed else {}
    kinds |= {"neighbour": abs(chance.choice(near)) * value / abs(value)} if near else {}
    kind = chance.choice(sorted(kinds))
    for name, wrong in (values | {kind: kinds[kind]}).items():
        text = restyled(number, wrong)
        [new] = find_numbers(text)
        if abs(new.value - value) > new.step() / 2:
            yield name, text


def measure(name: str, seed: int = 1, every: int = 1) -> Score:
    score, chance = Score(), random.Random(seed)
    for path in sorted((SCRIPTS / name).glob("*.txt")):
        parts = re.split("[<>]", path.read_text(encoding="utf-8"))
        clean = checked("".join(parts), path)
        score.right += len(clean)
        score.accused += [str(each) for each in clean if each.status == "contradicted"]
        score.rewritten += sum(each.sure and each.status == "contradicted" for each in clean)
        numbers = [find_numbers(part)[0] for part in parts[1::2]]
        for place, number in list(enumerate(numbers))[every - 1 :: every]:
            before, after = "".join(parts[: 2 * place + 1]), "".join(parts[2 * place + 2 :])
            for kind, wrong in mistakes(number, numbers, chance):
                found = list(checked(before + wrong + after, path))
                own = found.pop(len(found) - len(find_numbers(after)) - 1)
                where = f"{path.name} {kind}: {before[-50:]}<{wrong}>{after[:25]}"
                score.planted[kind] += 1
                if own.status != "contradicted":
                    score.missed.append(f"{where!r} {own.message}")
                elif own.sure:
                    score.fixed += 1
                    off = abs(abs(own.value or 0) - float(number.size))
                    score.put_right += off <= number.step(hedged=True) / 2
                score.bystanders += [
                    f"{where!r} {each.message}"
                    for each in found
                    if each.status == "contradicted" and str(each) not in score.accused
                ][:1]
    return score


if __name__ == "__main__":
    score = measure(sys.argv[1])
    if "-v" in sys.argv:
        for title in ("accused", "missed", "bystanders"):
            print(title, *getattr(score, title), sep="\n  ")
    total = score.planted.total()
    print(f"caught {score.caught} of {total} ({score.caught / total:.1%}): {dict(score.planted)}")
    print(f"a fix changes {score.fixed}, and {score.put_right} of them to the original value")
    print(f"accused {len(score.accused)} of {score.right} right numbers")
    print(f"a fix changes {score.rewritten} of them")
    print(f"planted errors that also got a right number accused: {len(score.bystanders)}")
