"""The pipeline: script, speech, timeline, then captions, video and page, as far as changed."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from lossanim import narration, outputs, reading
from lossanim.cache import Cache, digest, key_of
from lossanim.captions import formats
from lossanim.captions.cues import Cue, cues
from lossanim.catalog import SCENES, SceneSpec
from lossanim.filming import Crew, jobs_of
from lossanim.narration import Narration
from lossanim.options import Options
from lossanim.outputs import Outputs
from lossanim.problems import Problem
from lossanim.prose.report import Report
from lossanim.publish import clock, course, page, thumbnail
from lossanim.publish.templates import Look
from lossanim.script.model import Script
from lossanim.speech.voice import SILENT, Voice
from lossanim.theme import Theme, load_theme
from lossanim.timeline import Timing, timed_chapters
from lossanim.video.job import Format, Job, Segment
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
        theme, video = self.theme(script), f"{script.name}.mp4"
        with outputs.opened(self.folder(script), self.options.force) as out:
            out.claim(video, f"{script.name}.vtt", f"{script.name}.srt", *page.names(script, theme))
            spoken = self.narrate(script, then_draw=True)
            found = self._cues(script, spoken.timing)
            burnt = found if self.options.burn_captions else []
            jobs = jobs_of(script, spoken.timing, theme, self.format, burnt)
            titles = [script.title, *(chapter.title for chapter in script.chapters)]
            key = key_of([job.key for job in jobs], spoken.key, titles)
            facts = out.record.get("video", {})
            if facts.get("key") != key or not out.is_intact(video) or self.options.scenes:
                flaws = self._film(script, spoken, jobs, out.staging / video)
                facts = {"key": key, "flaws": flaws, "recording": self._recording}
                facts |= {"tables": _digests(script)}
                facts |= {"wording": narration.wording(script), "timing": asdict(spoken.timing)}
            self._poster(script, jobs[0], out)
            look = page.stage_look(out, theme, self.options.burn_captions)
            self._write_texts(script, spoken.timing, found, out, look)
            files = sorted({out.folder / video, *out.publish(video=facts, look=asdict(look))})
        return Result(script, spoken.timing, found, files, facts["flaws"] + _strained(found))

    def captions(self, lesson: str | Path) -> Result:
        script = self.load(lesson, needs_table=False)
        with outputs.opened(self.folder(script), self.options.force) as out:
            filmed = self._timing_of_video(script, out)
            timing = filmed or self.narrate(script).timing
            # The page shows the table too, and must not get ahead of the video.
            current = filmed and out.record["video"]["tables"] == _digests(script)
            look = Look(**out.record["look"]) if current else None  # that of the video
            behind = ["the table has changed since the render, so the page is left as it was"]
            found = self._cues(script, timing)
            self._write_texts(script, timing, found, out, look)
            return Result(
                script,
                timing,
                found,
                out.publish(),
                behind * bool(filmed and not current) + _strained(found),
            )

    def index(self, results: Sequence[Result]) -> Path:
        """Write a page that links to these rendered lessons, of which there is at least one."""
        lessons = [(result.script, result.timing.seconds) for result in results]
        with outputs.opened(Path(self.options.out), self.options.force) as out:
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

    def folder(self, script: Script) -> Path:
        return Path(self.options.out) / script.name

    def narrate(self, script: Script, then_draw: bool = False) -> Narration:
        if self.options.audio is not None:
            return narration.listen(script, Path(self.options.audio), self.format.fps, self.cache)
        if then_draw:  # a scene with new words will need a worker, so let that start now
            shots = [[s for c in chapters for s in c.sentences] for _, chapters in script.shots]
            known = (all(self._voice.knows(narration.phrases(script, s)) for s in x) for x in shots)
            self.pool.warm(sum(not each for each in known))
        task, total = f"{script.name}: speech", len(script.sentences)
        return narration.speak(
            script,
            self._voice,
            self.format.fps,
            self.pool.size,
            lambda: self._progress(task, 1, total),
        )

    def _film(self, script: Script, spoken: Narration, jobs: list[Job], path: Path) -> list[str]:
        task, total = f"{script.name}: picture", spoken.timing.edges[-1]
        crew = Crew(self.pool, self.cache, lambda frames: self._progress(task, frames, total))
        return crew.film(
            script, spoken.timing, jobs, lambda: self._sound_track(script, spoken), path
        )

    def _sound_track(self, script: Script, spoken: Narration) -> Segment:
        from lossanim import soundtrack

        if self.options.audio is not None:
            return soundtrack.whole(spoken, self.cache)
        return soundtrack.by_chapter(script, spoken.timing, self._voice, self.cache)

    def _poster(self, script: Script, opening: Job, out: Outputs) -> None:
        """The last frame of the opening scene."""
        video = out.staging / f"{script.name}.mp4"
        if not video.exists():
            video = out.folder / video.name
        key = digest(video) if opening.own_files else opening.key
        seconds = (opening.shot.frames - 1) / self.format.fps
        out.refresh(f"{script.name}.jpg", key, lambda: thumbnail.frame_of(video, seconds))

    def _cues(self, script: Script, timing: Timing) -> list[Cue]:
        return cues(timed_chapters(script, timing), timing.fps, self.options.line_length)

    def _write_texts(
        self, script: Script, timing: Timing, found: list[Cue], out: Outputs, look: Look | None
    ) -> None:
        """The captions, and with a `look` the page."""
        chapters = timed_chapters(script, timing)
        out.write_text(f"{script.name}.vtt", formats.vtt(found))
        out.write_text(f"{script.name}.srt", formats.srt(found))
        out.write_text(f"{script.name}.chapters.vtt", formats.chapters_vtt(chapters))
        if look is not None:
            page.stage(out, script, chapters, found, look, self.cache)

    def _timing_of_video(self, script: Script, out: Outputs) -> Timing | None:
        """When the words are said in the rendered video, if there is one."""
        video, facts = out.folder / f"{script.name}.mp4", out.record.get("video")
        if facts is None or not video.exists():
            return None
        same_sound = self._recording in (None, facts["recording"], out.record["files"][video.name])
        if (
            facts["wording"] == narration.wording(script)
            and same_sound
            and out.is_intact(video.name)
        ):
            return narration.regrouped(script, Timing(**facts["timing"]))
        message = f"the spoken words no longer match {video}, so a render is needed"
        if not same_sound:
            message = (
                f"{video} has other sound than this recording; render it, or use another --out"
            )
        elif not script.tables:
            message = f"{video} was rendered with a table, so pass the same --data"
        raise Problem(f"{message}; no captions were written", script.path)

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


def _digests(script: Script) -> list[str]:
    return [facts.digest for facts in script.tables.values()]


def _strained(found: list[Cue]) -> list[str]:
    return [
        f"caption at {clock.precise(cue.start / 1000)} has {(cue.end - cue.start) / 1000:.2f} s "
        f"at {cue.rate:.0f} characters a second: {' '.join(cue.lines)}"
        for cue in found
        if cue.strained
    ]
