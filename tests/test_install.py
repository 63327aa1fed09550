import os
import shutil
import subprocess
import sys
from pathlib import Path

from commands import QUICK

ROOT = Path(__file__).parents[1]


def test_a_wheel_works_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in ("lossanim", "scenes", "transcripts"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    install = ["install", "--quiet", "--no-deps", "--no-build-isolation", "--target", site, source]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    shutil.rmtree(source)

    program = (
        "import sys, lossanim.cli, lossanim.scenes, lossanim.transcripts\n"
        "assert all(sys.argv[1] in m.__file__ for m in (lossanim.scenes, lossanim.transcripts))\n"
        "sys.exit(lossanim.cli.main(sys.argv[2:]))"
    )
    command = [sys.executable, "-c", program, site, "render", "best-fit", *QUICK]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}, check=True)
    made = {path.name for path in (tmp_path / "build/best-fit").iterdir()}
    assert {"best-fit.mp4", "best-fit.vtt", "index.html"} <= made
    wanted = {path.relative_to(ROOT) for path in (ROOT / "lossanim").rglob("*.py")}
    assert {path for path in wanted if not (site / path).exists()} == set()
