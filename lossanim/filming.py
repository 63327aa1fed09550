"""From a timed script to an MP4, drawing only the shots that the cache lacks."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lossanim import clock
from lossanim.cache import Cache
from lossanim.captions.cues import Cue
from lossanim.narration import Narration
from lossanim.script.model import Script
from lossanim.shots import plan
from lossanim.theme import Theme
from lossanim.timeline import Timing, timed_chapters
from lossanim.video.job import Format, Job, Segment
from lossanim.video.pool import Pool


def jobs_of(
    script: Script, timing: Timing, theme: Theme, format: Format, burnt: Sequence[Cue] = ()
) -> list[Job]:
    jobs, start = [], 0
    for shot in plan(script, timing):
        spans = (
            (range(*(round(at * format.fps / 1000) - start for at in (cue.start, cue.end))), cue)
            for cue in burnt
        )
        captions = tuple((s, cue.lines) for s, cue in spans if s.stop > 0 and s.start < shot.frames)
        jobs.append(Job(shot, theme, format, captions))
        start += shot.frames
    return jobs


@dataclass(frozen=True)
class Crew:
    pool: Pool
    cache: Cache
    progress: Callable[[int], None]  # hears how many more frames are done

    def film(self, script: Script, spoken: Narration, jobs: list[Job], path: Path) -> list[str]:
        """Write the MP4, making the sound while the workers draw. Returns the faults of layout."""
        from lossanim.video.mux import write_mp4

        with self.drawing(jobs) as futures:
            track = spoken.track()
        segments = [future.result() for future in futures]
        format = jobs[0].format
        chapters = timed_chapters(script, spoken.timing)
        write_mp4(path, segments, track, chapters, script.title, format)
        flaws, start = [], 0
        for job, segment in zip(jobs, segments, strict=True):
            scene = job.shot.opening.view.spec.name
            flaws += [
                layout_warning(scene, (start + flaw.frame) / format.fps, flaw.message)
                for flaw in segment.flaws
            ]
            start += job.shot.frames
        return flaws

    @contextmanager
    def drawing(self, jobs: list[Job]) -> Iterator[list[Future[Segment]]]:
        """The workers draw during the block, and have finished after it."""
        # The most motion first, so that no core is left with a long scene at the end.
        order = sorted(range(len(jobs)), key=lambda place: -jobs[place].effort)
        futures = {place: self._segment(jobs[place]) for place in order}
        try:
            yield [futures[place] for place in range(len(jobs))]
            for future in as_completed(futures.values()):
                future.result()  # the first failure ends it
        finally:
            for future in futures.values():
                future.cancel()

    def _segment(self, job: Job) -> Future[Segment]:
        kept = None if job.own_files else self.cache.get(job.key)
        if kept is None:
            draw = "lossanim.video.draw:draw"
            return self.pool.submit(draw, job, self.cache, progress=self.progress)
        self.progress(job.shot.frames)
        done: Future[Segment] = Future()
        done.set_result(Segment.unpack(kept))
        return done


def layout_warning(scene: str, seconds: float, flaw: str) -> str:
    return f"layout: scene '{scene}' at {clock.precise(seconds)}: {flaw}"
