"""The pipeline: script, speech, timeline, then captions, video and page, as far as changed."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from lossanim import narration, reading
from lossanim.cache import Cache, digest, key_of
from lossanim.captions.cues import Cue, cues
from lossanim.catalog import SCENES, SceneSpec
from lossanim.filming import Crew, jobs_of
from lossanim.narration import Narration
from lossanim.options import Options
from lossanim.outputs import Outputs, opened
from lossanim.problems import Problem
from lossanim.prose.report import Report
from lossanim.publish import course, page
from lossanim.publish.templates import Look
from lossanim.script.model import Script
from lossanim.speech.voice import SILENT, Voice
from lossanim.take import Take
from lossanim.theme import Theme, load_theme
from lossanim.timeline import Timing, timed_chapters
from lossanim.video.job import Format
from lossanim.video.pool import Pool

Progress = Callable[[str, int, int], None]  # a task, how much more of it is done, its total


@dataclass(frozen=True)
class Result:
    script: Script
    timing: Timing
    cues: list[Cue]
    files: list[Path]
    warnings: list[str]


class Studio:
    """Keeps the voice and the workers loaded from one lesson to the next. Use it in `with`."""

    def __init__(
        self, options: Options, progress: Progress = lambda *_: None, pool: Pool | None = None
    ) -> None:
        """A caller may start a `pool` before its slow imports, and hand it over."""
        if not 20 <= options.line_length <= 80:
            raise Problem("a caption line holds from 20 to 80 characters")
        self.options, self._progress = options, progress
        self.format, self.cache = Format.of(options.quality, options.fps), Cache.default()
        self.pool, self._voice = pool or Pool(options.jobs), Voice(options.voice, self.cache)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.close()
        self.cache.trim()

    def load(self, lesson: str | Path, needs_table: bool = True) -> Script:
        return reading.load(lesson, self.options.table, self.scenes, needs_table)

    def check(self, lesson: str | Path, fix: bool = False) -> Report:
        report = reading.check(lesson, self.options.table, self.scenes, fix)
        self.theme(report.script)
        return report

    def render(self, lesson: str | Path) -> Result:
        script = self.load(lesson)
        theme, burn, video = self.theme(script), self.options.burn_captions, f"{script.name}.mp4"
        with self.outputs(script) as out:
            out.claim(*page.names(script, theme))
            self._warm_for(script)
            spoken = self.narrate(script)
            chapters = timed_chapters(script, spoken.timing)
            found = cues(chapters, self.format.fps, self.options.line_length)
            jobs = jobs_of(script, spoken.timing, theme, self.format, found if burn else [])
            titles = [script.title, *(chapter.title for chapter in chapters)]
            key, take = key_of([job.key for job in jobs], spoken.key, titles), Take.kept(out)
            if not take or take.key != key or not out.is_intact(video) or self.options.scenes:
                progress = self._task(script, "picture", spoken.timing.edges[-1])
                crew = Crew(self.pool, self.cache, progress)
                flaws = crew.film(script, spoken, jobs, out.staging / video)
                take = Take.of(script, spoken.timing, key, flaws, self._recording)
            look = page.stage_look(out, theme, burn)
            page.stage_poster(out, script.name, jobs[0])
            page.stage_captions(out, script.name, chapters, found)
            page.stage(out, script, chapters, found, look, self.cache)
            files = {out.folder / video, *out.publish(video=asdict(take), look=asdict(look))}
        return Result(script, spoken.timing, found, sorted(files), take.flaws + _strained(found))

    def captions(self, lesson: str | Path) -> Result:
        script, warnings = self.load(lesson, needs_table=False), []
        with self.outputs(script) as out:
            take = Take.kept(out) if (out.folder / f"{script.name}.mp4").exists() else None
            if take:
                timing = take.timing_for(script, self._recording, out)
            else:
                timing = self.narrate(script).timing
            chapters = timed_chapters(script, timing)
            found = cues(chapters, timing.fps, self.options.line_length)
            page.stage_captions(out, script.name, chapters, found)
            if take and take.shows_tables_of(script):
                page.stage(out, script, chapters, found, Look(**out.record["look"]), self.cache)
            elif take:  # the page shows the table too, and must not get ahead of the video
                warnings = ["the table has changed since the render, so the page is left as it was"]
            return Result(script, timing, found, out.publish(), warnings + _strained(found))

    def index(self, results: Sequence[Result]) -> Path:
        """Write a page that links to these rendered lessons, of which there is at least one."""
        lessons = [(result.script, result.timing.seconds) for result in results]
        with opened(Path(self.options.out), self.options.force) as out:
            out.write_text(page.PAGE, course.index(lessons, self.theme(results[0].script)))
            return out.publish()[0]

    def warm(self) -> None:
        """Load Manim and the voice now, so that no later edit waits for them."""
        self.pool.warm(2)  # an edit seldom touches more scenes
        if self.options.audio is None and self._voice.name != SILENT:
            self._voice.load()

    def theme(self, script: Script) -> Theme:
        return load_theme(self.options.theme or script.theme)

    def refuse_namesakes(self, names: list[str]) -> None:
        """Two lessons of one name would take turns in the same output folder."""
        stems = [Path(name).stem.casefold() for name in names]
        for name, stem in zip(names, stems, strict=True):
            if stems.count(stem) > 1:
                raise Problem("another lesson in this run has the same name; rename one", name)

    def outputs(self, script: Script) -> AbstractContextManager[Outputs]:
        return opened(Path(self.options.out) / script.name, self.options.force)

    def narrate(self, script: Script) -> Narration:
        if self.options.audio is not None:
            return narration.listen(script, Path(self.options.audio), self.format.fps, self.cache)
        progress = self._task(script, "speech", len(script.sentences))
        return narration.speak(script, self._voice, self.format.fps, self.pool.size, progress)

    def _warm_for(self, script: Script) -> None:
        """A scene with new words will need a worker, so let that start while they are spoken."""
        if self.options.audio is None:
            shots = [[s for c in chapters for s in c.sentences] for _, chapters in script.shots]
            known = (all(self._voice.knows(narration.phrases(script, s)) for s in x) for x in shots)
            self.pool.warm(sum(not each for each in known))

    def _task(self, script: Script, name: str, total: int) -> Callable[[int], None]:
        return lambda more: self._progress(f"{script.name}: {name}", more, total)

    @property
    def _recording(self) -> str | None:
        return digest(Path(self.options.audio)) if self.options.audio else None

    @property
    def scenes(self) -> dict[str, SceneSpec]:
        """Asked anew each time, as the author's file may have been edited."""
        if self.options.scenes is None:
            return SCENES
        file = Path(self.options.scenes)
        if not file.is_file():
            raise Problem("there is no such file of scenes", file)
        own = self.pool.submit("lossanim.stage.finder:describe", str(file.absolute())).result()
        return SCENES | {spec.name: spec for spec in own}


def _strained(found: list[Cue]) -> list[str]:
    return [cue.warning for cue in found if cue.strained]
