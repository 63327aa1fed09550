"""The squares pour into one area."""

from lossanim.stage import LessonScene, Now, Picture
from lossanim.stage.pouring import pouring


class Sum(LessonScene):
    name = "sum"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        return pouring(now)
