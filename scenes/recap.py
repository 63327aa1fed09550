"""The lesson's key points, one at a time."""

from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.marks import BOTTOM, LEFT, RIGHT, TOP
from lossanim.stage.pen import BOLD


class Recap(LessonScene):
    name = "recap"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, points = now.pen, now.view.texts
        pitch = (BOTTOM - TOP + 24) / max(len(points), 3)
        for number, point in enumerate(points, 1):
            card = Box(LEFT, TOP + (number - 1) * pitch, RIGHT, TOP + number * pitch - 24)
            told = now.at(f"point.{number}")
            yield pen.panel(f"point.{number}.card", card).after(0.08 * number)
            yield pen.text(
                f"point.{number}.number", str(number), LEFT + 90, card.y, 84, "loss", weight=BOLD
            ).dimmed(not told)
            if told:
                text = pen.paragraph(
                    f"point.{number}", point, Box(LEFT + 190, 0, RIGHT - 50, card.height - 36), 52
                )
                yield text.moved(0, card.y - text.box.y)
