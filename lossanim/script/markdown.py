"""Reading a filled-in lesson as Markdown: headings are chapters, links are scenes and beats."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lossanim.script.model import Sentence
from lossanim.script.sentences import Gatherer
from lossanim.script.template import TOKEN, Template


@dataclass
class Section:
    title: str
    line: int
    link: str | None = None  # where the heading points
    words: Gatherer = field(default_factory=Gatherer)


class _Markdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url  # a destination may hold placeholders


def sections(body: str, template: Template) -> list[Section]:
    """The chapters of `body`. Words before the first heading form one with no title."""
    lines = template.lines(body)
    # Authors indent the inside of a loop, which Markdown would take for code.
    text = "\n".join(line.strip() for _, line in lines)
    text = re.sub(r"<!--.*?(-->|$)", lambda note: "\n" * note[0].count("\n"), text, flags=re.S)
    text = re.sub("(?i)&#0*(x0*e000|57344);", " ", text)  # an entity must not forge a token
    tokens = _Markdown("commonmark", {"html": False}).disable("lheading").parse(text)
    found = [Section("", 1)]
    for before, token in pairwise(tokens):
        if token.type != "inline" or token.map is None:
            continue
        numbers = iter(number for number, _ in lines[token.map[0] : token.map[1]])
        children = token.children or []
        if before.type == "heading_open":
            title = template.resolve("".join(child.content for child in children))
            links = (_destination(child, template) for child in children if child.attrs.get("href"))
            found.append(Section(title, next(numbers), next(links, None)))
        else:
            _paragraph(children, numbers, template, found[-1].words)
    return found


def aside(text: str, line: int, template: Template) -> tuple[Sentence, ...]:
    """The sentences of a setting's text, which is not Markdown."""
    words = Gatherer()
    words.line = line
    if "{" in text:
        _gather(" ".join(each for _, each in template.lines(text, line)), template, words)
    else:
        words.text(text)
    return words.sentences()


def _paragraph(
    children: list[Token], lines: Iterator[int], template: Template, words: Gatherer
) -> None:
    words.line = next(lines)
    for child in children:
        if child.type in ("softbreak", "hardbreak"):
            words.text(" ")
            words.line = next(lines, words.line)
        elif child.type == "link_open":
            destination = _destination(child, template)
            words.links += [destination[1:]] * destination.startswith("#")
        elif child.type in ("text", "code_inline"):
            _gather(child.content, template, words)
    words.end_paragraph()


def _gather(text: str, template: Template, words: Gatherer) -> None:
    for place, part in enumerate(TOKEN.split(text)):
        if place % 2:
            words.value(template.values[int(part)])
        else:
            words.text(part)


def _destination(link: Token, template: Template) -> str:
    return template.resolve(str(link.attrs["href"]))
