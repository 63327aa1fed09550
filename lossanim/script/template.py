"""Filling in a lesson's placeholders, in a sandbox, without losing track of lines.

A placeholder leaves a token in the text, and its value waits in a list. So a figure stays a
figure on its way through Markdown, and a label from a table is never read as markup.
"""

import math
import re
import traceback
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import SandboxedEnvironment

from lossanim.data.facts import Facts, Stage
from lossanim.data.figure import Figure
from lossanim.data.fit import Fit, Line
from lossanim.data.rows import Rest, Row
from lossanim.data.what_if import WhatIf
from lossanim.problems import Problem, unknown

TOKEN = re.compile("\ue000([0-9]+)\ue001")
SIC = re.compile(r"\s?\[sic\]")  # after a number that is meant as typed
_LINE_MARK = re.compile("\ue002([0-9]+)\ue003")
MOST_CHARACTERS = 200_000
MOST_STEPS = 20_000
_LONGEST_PAUSE = 30

_SYNTAX = (
    nodes.Output, nodes.TemplateData, nodes.If, nodes.For, nodes.Assign, nodes.Name, nodes.Const,
    nodes.Getattr, nodes.Getitem, nodes.Slice, nodes.Call, nodes.Filter, nodes.Test, nodes.Keyword,
    nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.Neg,
)  # fmt: skip
_FILTERS = ("first", "last", "length", "lower", "upper", "capitalize")
_READABLE = (Facts, Figure, Row, Rest, Stage, WhatIf, Fit, Line, LoopContext)


@dataclass(frozen=True)
class Said:
    text: str
    spoken: str


@dataclass(frozen=True)
class Spelled:
    """A figure that the captions give in words, as the voice does."""

    figure: Figure


@dataclass(frozen=True)
class Pause:
    seconds: float


Value = Figure | Spelled | Said | Pause | str


class Template:
    def __init__(self, path: Path, facts: Facts, tables: Mapping[str, Facts]) -> None:
        self.values: list[Value] = []
        self._path, self._steps = path, 0
        self._jinja = jinja = _Sandbox(undefined=StrictUndefined, finalize=self._token)
        jinja.filters = {name: jinja.filters[name] for name in _FILTERS}
        jinja.filters |= {"a": _with_article, "words": _spelled, "counted": self._counted}
        jinja.tests = {name: jinja.tests[name] for name in ("odd", "even", "none")}
        jinja.globals = {}
        self._facts = facts
        self._names = {"tables": dict(tables), "say": _say, "pause": _pause}

    def lines(self, text: str, first_line: int = 1) -> list[tuple[int, str]]:
        """The filled-in lines, each with the line of the file that it came from."""
        text = "\n" * (first_line - 1) + re.sub("[\ue000-\ue003]", "", text) + "\n\n"
        typed = text.split("\n")
        parts = _LINE_MARK.split(self._render(text))
        lines = zip(map(int, parts[1::2]), parts[::2], strict=False)
        # A line that held only a tag must not end its paragraph.
        return [(n, line) for n, line in lines if line.strip() or not typed[n - 1].strip()]

    def plain(self, text: str, line: int) -> str:
        """A setting's text with its placeholders shown as captions would show them."""
        if "{" not in text:
            return " ".join(SIC.sub("", text).split())
        return self.resolve(" ".join(each for _, each in self.lines(text, line)))

    def resolve(self, text: str) -> str:
        def shown(token: re.Match[str]) -> str:
            match self.values[int(token[1])]:
                case (
                    Figure(shown=text) | Spelled(Figure(spoken=text)) | Said(text=text) | str(text)
                ):
                    return text[:1].upper() + text[1:] if _opens_sentence(token) else text
            return ""

        return " ".join(TOKEN.sub(shown, SIC.sub("", text)).split())

    def _render(self, text: str) -> str:
        try:
            tree = self._jinja.parse(text)
            names = self._prepare(tree)
            template = self._jinja.from_string(tree)
            pieces, length = [], 0
            for piece in template.generate(names):
                pieces.append(piece)
                length += len(piece)
                if length > 3 * MOST_CHARACTERS:
                    raise Problem(f"the template expands past {MOST_CHARACTERS:,} characters")
            return "".join(pieces)
        except TemplateSyntaxError as error:
            line = min(error.lineno, text.rstrip().count("\n") + 1)
            raise Problem(f"template: {error.message}", self._path, line) from None
        except (RecursionError, SyntaxError):
            raise Problem("the template is nested too deeply", self._path) from None
        except (Problem, TemplateError, TypeError, ValueError, LookupError) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
            if isinstance(error, Problem) and not lines and error.file:
                raise
            message = error.message if isinstance(error, Problem) else str(error)
            raise Problem(message, self._path, lines[-1] if lines else None) from None

    def _prepare(self, tree: nodes.Template) -> dict[str, Any]:
        """Check every node, even in branches not taken; mark lines; look up the facts used."""
        known = [*self._names, *_public(self._facts), "loop"]
        known += [name.name for name in tree.find_all(nodes.Name) if name.ctx == "store"]
        names: dict[str, Any] = dict(self._names)
        for node in list(tree.find_all(nodes.Node)):
            if not isinstance(node, _SYNTAX) or getattr(node, "recursive", False):
                message = "a template may use placeholders, if, for and set, and no arithmetic"
                raise Problem(message, self._path, node.lineno)
            if isinstance(node, nodes.TemplateData):
                *whole, last = node.data.split("\n")
                marked = (f"{line}\ue002{n}\ue003" for n, line in enumerate(whole, node.lineno))
                node.data = "".join(marked) + last
            elif isinstance(node, nodes.Const) and node.value == math.inf:
                raise Problem("this number is too large", self._path, node.lineno)
            elif isinstance(node, nodes.For):
                node.iter = nodes.Filter(node.iter, "counted", [], [], None, None).set_lineno(
                    node.lineno
                )
            elif isinstance(node, nodes.Name) and node.name not in known:
                raise Problem(unknown("placeholder", node.name, known), self._path, node.lineno)
            elif isinstance(node, nodes.Name) and node.name in _public(self._facts):
                names[node.name] = self._jinja.getattr(self._facts, node.name)
        tree.set_environment(self._jinja)
        return names

    def _counted(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._steps += 1
            if self._steps > MOST_STEPS:
                raise Problem(f"the template's loops run more than {MOST_STEPS:,} times")
            yield item

    def _token(self, value: object) -> str:
        if isinstance(value, Undefined):
            return str(value)  # raises, with the name
        if isinstance(value, int | float) and not isinstance(value, bool):
            value = str(value) if isinstance(value, int) else Figure(value)
        if not isinstance(value, Value):
            parts = ", ".join(_public(value)[:8])
            raise Problem("this placeholder cannot be said" + (parts and f"; it has {parts}"))
        self._steps += len(value) // 100 if isinstance(value, str) else 0
        if self._steps > MOST_STEPS:
            raise Problem(f"the template expands past {MOST_CHARACTERS:,} characters")
        self.values.append(value)
        return f"\ue000{len(self.values) - 1}\ue001"


class _Sandbox(SandboxedEnvironment):
    """Reads the public facts of our own types, and nothing else."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, Undefined):
            return str(obj)
        if attribute not in _public(obj):
            raise Problem(unknown("placeholder", attribute, _public(obj)))
        if isinstance(obj, Facts) and attribute in _DERIVED:
            return _DERIVED[attribute](obj)
        return obj[attribute] if isinstance(obj, dict) else getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(argument, str):
            return self.getattr(obj, argument)
        if not isinstance(obj, tuple) or not -len(obj) <= argument < len(obj):
            raise Problem(f"there is no entry [{argument}] here for this table")
        return obj[argument]

    def call(self, context: Context, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        if obj not in (_say, _pause):
            raise Problem("only say(...) and pause(...) can be called")
        return obj(*args, **kwargs)


_DERIVED = {"what_if": WhatIf, "fit": Fit}
_FOR_SCENES = {"errors", "actuals", "predictions", "xs", "digest", "source", "dataset", "subject"}


def _public(obj: object) -> list[str]:
    if isinstance(obj, dict):
        return list(obj)
    if not isinstance(obj, _READABLE):
        return []
    names = [name for name in dir(obj) if not callable(getattr(type(obj), name, None))]
    names = [name for name in names if not name.startswith("_") and name not in _FOR_SCENES]
    return names + [*_DERIVED] * isinstance(obj, Facts)


def _opens_sentence(token: re.Match[str]) -> bool:
    before = token.string[max(token.start() - 9, 0) : token.start()]
    return bool(re.search(r"(^|[.?!] )\s*$", before))


def _say(text: str, spoken: str) -> Said:
    if not (isinstance(text, str) and isinstance(spoken, str) and text.strip() and spoken.strip()):
        raise Problem('say takes two pieces of text: say("R²", "R squared")')
    return Said(" ".join(text.split()), spoken)


def _spelled(figure: Figure) -> Spelled:
    if not isinstance(figure, Figure):
        raise Problem("'words' spells a figure, as in {{ mse | words }}")
    return Spelled(figure)


def _pause(seconds: float) -> Pause:
    if not isinstance(seconds, int | float) or not 0 <= seconds <= _LONGEST_PAUSE:
        raise Problem(f"a pause lasts from 0 to {_LONGEST_PAUSE} seconds")
    return Pause(seconds)


def _with_article(noun: str) -> str:
    vowel = re.match(r"(?!uni|use|eu|one\b)[aeiou]|hour|hono|heir", noun, re.IGNORECASE)
    return f"{'an' if vowel else 'a'} {noun}"
