"""What a heading's `scene:` link asks for, checked against the catalog and the table."""

from collections.abc import Iterable, Mapping
from urllib.parse import parse_qsl

from lossanim.catalog import METRICS, NEEDS, SceneSpec
from lossanim.data.facts import Facts
from lossanim.problems import Problem, unknown
from lossanim.script.model import MAIN_TABLE, Script, Sentence, View


def view_of(link: str, heading: str, script: Script, scenes: Mapping[str, SceneSpec]) -> View:
    if not link.startswith("scene:"):
        raise Problem(f"a heading links to a scene, as in (scene:errors), not to ({link})")
    name, _, query = link.removeprefix("scene:").partition("?")
    if name not in scenes:
        raise Problem(unknown("scene", name, scenes))
    spec, asked = scenes[name], dict(parse_qsl(query, keep_blank_values=True))
    table = asked.pop("table", MAIN_TABLE)
    _expect("option", asked, [*spec.options, "table"])
    _expect("table", [table], script.tables)
    options = {**spec.options, **asked}
    if "metrics" in options:
        metrics = options["metrics"].split(",")
        _expect("metric", metrics, METRICS)
        if len(metrics) > 4 or len(set(metrics)) < len(metrics):
            raise Problem("a scene shows up to four different metrics")
    facts = script.tables[table]
    for need in spec.needs:
        if not getattr(facts, need):
            raise Problem(f"the scene '{name}' needs a table with {NEEDS[need]}: {facts.source}")
    return View(spec, heading, table, options, _texts(spec, options, script))


def check_links(view: View, facts: Facts, sentences: Iterable[Sentence], script: Script) -> None:
    """Every link names a beat of its scene, once, in an order that the scene can follow."""
    beats = view.beats(facts)
    seen: list[str] = []
    for word in (word for sentence in sentences for word in sentence.words):
        for link in word.links:
            if link not in beats:
                message = f"{unknown('beat', link, beats)} (in the scene '{view.spec.name}')"
            elif link in seen:
                message = f"the beat '{link}' is linked twice in one scene"
            elif seen and beats[link][0] < beats[seen[-1]][0]:
                message = f"the beat '{link}' must come before '{seen[-1]}'"
            else:
                seen.append(link)
                continue
            raise Problem(message, script.path, word.line)


def _expect(kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise Problem(unknown(kind, name, known))


def _texts(spec: SceneSpec, options: Mapping[str, str], script: Script) -> tuple[str, ...]:
    if spec.texts == "title":
        return script.title, script.subtitle
    if spec.texts == "key_points":
        if not 1 <= len(script.key_points) <= 5:
            raise Problem("the recap needs one to five key_points in the front matter")
        return script.key_points
    if spec.texts == "quiz":
        quiz = {str(number): each for number, each in enumerate(script.quiz, 1)}
        if options["quiz"] not in quiz:
            raise Problem(f"the front matter's quiz has no question {options['quiz']}")
        return quiz[options["quiz"]].question, quiz[options["quiz"]].answer
    return ()
