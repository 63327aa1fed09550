"""A short lesson in a folder of its own, and ways to run the commands on it."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from lossanim import cli

LESSON = """\
---
title: Short
data:
  file: table.csv
  unit: minutes
---
## [Squares](scene:squares)
The first square is {{ rows[0].square }}.

## [Sum](scene:sum)
Now [pour](#sum) them together.

## [Mean](scene:mean)
The mean is {{ mse }}.
"""
TABLE = "actual,predicted\n100,90\n200,220\n300,280\n"
QUICK = ("--quality", "draft", "--fps", "10", "--voice", "none")


@dataclass
class Project:
    folder: Path
    capsys: object

    def __post_init__(self):
        self.lesson, self.table = self.folder / "short.md", self.folder / "table.csv"
        self.out = self.folder / "build" / "short"
        self.lesson.write_text(LESSON, "utf-8")
        self.table.write_text(TABLE, "utf-8")

    def run(self, *arguments):
        """The exit status; `said` and `printed` are then standard error and output."""
        status = cli.main([str(argument) for argument in arguments])
        self.printed, self.said = self.capsys.readouterr()
        return status

    def render(self, *arguments):
        return self.run("render", self.lesson, *QUICK, *arguments)

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "lossanim", *map(str, arguments)]
        return subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", **options)

    def edit(self, old, new, file=None):
        file = file or self.lesson
        assert old in file.read_text("utf-8")
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")

    def outputs(self, folder=None):
        files = (folder or self.out).glob("[!.]*")
        return {file.name: file.read_bytes() for file in files}
