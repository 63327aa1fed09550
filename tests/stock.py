"""The same shots through stock Manim: the reference for frames, file size and speed."""

import pickle
import sys
from pathlib import Path

from manim import tempconfig

from lossanim.stage.finder import scene_class

FASTEST = {"video_encoder_options": {"preset": "ultrafast"}, "max_inflight_encoders": 2}


def render(jobs, folder, settings):
    """One file for each scene, all in one process."""
    for number, job in enumerate(jobs):
        size = {"pixel_width": job.format.width, "pixel_height": job.format.height}
        place = {"media_dir": str(folder), "output_file": f"{number:02}"}
        quiet = {"progress_bar": "none", "verbosity": "ERROR"}
        with tempconfig({**size, "frame_rate": job.format.fps, **place, **quiet, **settings}):
            scene_class(job.shot.opening.view.spec)(job.shot, job.theme).render()


def files(folder):
    return sorted(Path(folder).rglob("[0-9][0-9].mp4"))


if __name__ == "__main__":
    jobs, folder, mode = sys.argv[1:]
    render(pickle.loads(Path(jobs).read_bytes()), folder, FASTEST if mode == "fastest" else {})
