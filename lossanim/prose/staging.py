"""Choosing a scene for each passage of a plain script, and a word for each beat."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from lossanim.catalog import SceneSpec
from lossanim.data.facts import Facts
from lossanim.data.figure import Figure
from lossanim.script.model import MAIN_TABLE, Chapter, Script, Sentence, View, Word
from lossanim.script.views import view_of


@dataclass(frozen=True)
class Passage:
    heading: str
    topic: str  # words that speak for this scene
    beats: Mapping[str, str] = field(default_factory=dict)  # the word that starts each
    needs: str = "n"  # a fact that must hold


# In the order in which lessons usually go.
PASSAGES = {
    "title": Passage("", r"welcome|today|this (lesson|video)|hello", {"gaps": "wrong|error|miss"}),
    "prediction": Passage(
        "One prediction, one error",
        r"(one|a single|an) (item|example|prediction)|minus the actual|minus actual",
        {"gap": "gap|differen|error|miss|off$", "formula": "minus|subtract"},
    ),
    "errors": Passage(
        "The errors",
        r"items|errors|residuals|too (high|low)|(second|third|other|each) item",
        {"rows": "items|errors|all$", "high": "positive|high", "low": "negative|low$",
         "both": "both"},
    ),
    "cancel": Passage(
        "Why not just add them?",
        r"cancel|offset|(just|simply) (add|sum|averag)|(add|sum)\w* (them|the errors|these)",
        {"add": "add|sum|averag", "error_sum": "cancel", "sizes": "yet|though|ignor"},
        "mixed_signs",
    ),
    "squares": Passage(
        "Square each error",
        r"squar(e|ing) (each|every|them|the|it)|squaring|squared is",
        {"formula": "squar", "signs": "signs?$|positive|negatives", "weigh": "big|large"},
    ),
    "sum": Passage(
        "Add the squares",
        r"(add|sum|total)\w* (\w+ ){0,4}square|\b(add|sum)\b|total",
        {"sum": "add|sum|total|together"},
    ),
    "mean": Passage(
        "Take the mean",
        r"divid|average|take the mean",
        {"divide": "divid|split|share", "part": "average|mean$"},
    ),
    "root": Passage(
        "Mind the unit",
        r"\broot\b|rmse|\bunits?\b|squared (dollars|minutes)",
        {"unit": "unit|squared", "side": "root"},
    ),
    "absolute": Passage(
        "The mean absolute error",
        r"absolute|\bmae\b",
        {"sizes": "absolute", "divide": "divid|averag"}
    ),
    "trend": Passage(
        "Watch the trend",
        r"train|trend|epoch|loss (falls|drops)|improv",
        {"chart": "train|trend|watch", "lower": "lower|better"},
        "has_trend",
    ),
    "closing": Passage(
        "The price of squaring",
        r"outlier|dominat|(large|big|huge)\w* (errors|mistakes|miss)|punish|penali|twice|doubl",
        {"double": "doubl|twice", "triple": "tripl", "dominate": "dominat|outlier"},
    ),
}  # fmt: skip

_FIGURE, _TOPIC = 3.0, 1.0  # how strongly each speaks for a scene
_NEW_SCENE, _MID_PARAGRAPH, _GOING_BACK = 0.4, 0.5, 2.5  # and what a change of scene costs


def staged(script: Script, scenes: Mapping[str, SceneSpec]) -> Script:
    """`script`, whose verified numbers carry their figures, cut into chapters with views."""
    facts = script.tables[MAIN_TABLE]
    views = {
        name: view_of(f"scene:{name}", passage.heading or script.title, script, scenes)
        for name, passage in PASSAGES.items()
        if name in scenes and getattr(facts, passage.needs)
    }
    sentences = script.sentences
    chosen = _best_route(sentences, [_scores(each, views, facts) for each in sentences])
    chapters = []
    for name, pairs in groupby(zip(chosen, sentences, strict=True), key=lambda pair: pair[0]):
        view, told = views[name], [sentence for _, sentence in pairs]
        chapters.append(
            Chapter(view.heading, told[0].words[0].line, view, _linked(told, view, facts))
        )
    return replace(script, chapters=tuple(chapters))


def _scores(sentence: Sentence, views: Mapping[str, View], facts: Facts) -> dict[str, float]:
    text = _neutral(sentence.text, facts)
    figures = [word.figure for word in sentence.words if word.figure is not None]
    scores = {}
    for name, view in views.items():
        beats = view.beats(facts) if figures else {}
        drawn = {_beat(figure, view) for figure in figures} & set(beats)
        scores[name] = _FIGURE * len(drawn) + _TOPIC * bool(re.search(PASSAGES[name].topic, text))
        # These show a figure in passing; the scene before is the one that introduces it.
        scores[name] -= _TOPIC * len(drawn & {"loss.1", *["rss"] * (name == "mean")})
        scores[name] -= (
            _TOPIC
            / 2
            * (
                name == "errors"
                and 0 < len(drawn) == sum(beat.endswith(f".{facts.first.number}") for beat in drawn)
            )
        )
    return scores


def _best_route(sentences: Sequence[Sentence], scores: Sequence[dict[str, float]]) -> list[str]:
    """The scene of each sentence: the route with the most evidence, less the cost of changes."""
    order = list(scores[0])
    totals = {name: _TOPIC * (name == "title") + score for name, score in scores[0].items()}
    trail: list[dict[str, str]] = []
    for before, score in zip(sentences, scores[1:], strict=False):
        change = _NEW_SCENE + _MID_PARAGRAPH * (not before.ends_paragraph)
        best = {}
        for place, name in enumerate(order):
            # On a tie, change as late as possible.
            best[name] = max(
                (
                    round(totals[last] - change * (last != name) - _GOING_BACK * (at > place), 6),
                    last != name,
                    last,
                )
                for at, last in enumerate(order)
            )
        trail.append({name: last for name, (_, _, last) in best.items()})
        totals = {name: best[name][0] + score[name] for name in order}
    route = [max(totals, key=totals.__getitem__)]
    for step in reversed(trail):
        route.append(step[route[-1]])
    return route[::-1]


def _linked(sentences: list[Sentence], view: View, facts: Facts) -> tuple[Sentence, ...]:
    """Link each beat to its figure, then others to fitting words, as far as their order allows."""
    beats = view.beats(facts)
    words = [word for sentence in sentences for word in sentence.words]
    links: dict[int, str] = {}
    for place, beat in _offers(words, view, facts):
        if beat in beats and place not in links and beat not in links.values():
            group = beats[beat][0]
            if all((beats[b][0] - group) * (at - place) >= 0 for at, b in links.items()):
                links[place] = beat
    linked = (
        replace(word, links=(links[place],)) if place in links else word
        for place, word in enumerate(words)
    )
    return tuple(replace(s, words=tuple(next(linked) for _ in s.words)) for s in sentences)


def _offers(words: list[Word], view: View, facts: Facts) -> Iterator[tuple[int, str]]:
    for place, word in enumerate(words):
        if word.figure is not None:
            yield place, _beat(word.figure, view)
    for beat, pattern in PASSAGES[view.spec.name].beats.items():
        for place, word in enumerate(words):
            if not word.figure and re.match(pattern, _neutral(word.text, facts).strip('.,;:!?"“”')):
                yield place, beat


def _beat(figure: Figure, view: View) -> str:
    return "loss.1" if (figure.origin, view.spec.name) == ("mse", "trend") else figure.origin


def _neutral(text: str, facts: Facts) -> str:
    return text.lower().replace(facts.items.lower(), "items").replace(facts.item.lower(), "item")
