"""What squaring costs: twice the miss is four times the loss, and three times is nine."""

from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.formula import formula
from lossanim.stage.marks import LEFT, RIGHT
from lossanim.stage.pen import BOLD

UNIT, BASELINE = 175, 810
LEFTS = {1: 230, 2: 610, 3: 1170}


class Closing(LessonScene):
    name = "closing"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen = now.pen
        yield formula(now, "mse")
        yield pen.line("axis", [(LEFT, BASELINE), (RIGHT, BASELINE)])
        seed = None
        for times in range(1, 2 + now.at("double") + now.at("triple")):
            dim = now.at("dominate") and times < 3
            box = Box(LEFTS[times], BASELINE - times * UNIT, LEFTS[times] + times * UNIT, BASELINE)
            square = pen.rect("mean" if times == 1 else f"times.{times}", box, "loss")
            yield (square.grown_from(seed) if seed else square).dimmed(dim)
            seed = square
            cuts = [UNIT * step for step in range(1, times)]
            lines = [(box.left + cut, box.top, box.left + cut, box.bottom) for cut in cuts]
            lines += [(box.left, box.top + cut, box.right, box.top + cut) for cut in cuts]
            if lines:
                yield (
                    pen.segments(f"tiles.{times}", lines, "background", 4, 2)
                    .dimmed(dim)
                    .after(0.45)
                )
            edge = [(box.left, BASELINE), (box.right, BASELINE)]
            yield pen.line(f"miss.{times}", edge, "high", 12, 2).moved(0, 14).traced().dimmed(dim)
            miss, loss = (
                (f"{times}× the miss", f"{times**2}× the loss")
                if times > 1
                else ("a miss", "its loss")
            )
            yield pen.text(
                f"miss.{times}.words", miss, box.x, BASELINE + 60, 42, "high", weight=BOLD
            ).dimmed(dim)
            size = 36 + 10 * times
            yield (
                pen.text(
                    f"loss.{times}.words", loss, box.x, box.top - 48, size, "loss", weight=BOLD
                )
                .dimmed(dim)
                .after(0.4)
            )
