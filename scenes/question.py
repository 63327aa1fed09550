"""A question from the lesson's quiz, time to think, and the answer."""

import numpy as np

from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.marks import LEFT, MIDDLE, RIGHT
from lossanim.stage.pen import BOLD

CLOCK_X, CLOCK_Y, RADIUS = 250, 370, 130
ANSWER = Box(LEFT, 620, RIGHT, 890)


class Question(LessonScene):
    name = "question"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, (question, answer) = now.pen, now.view.texts
        x, y = CLOCK_X if now.at("ask") else MIDDLE, CLOCK_Y + (0 if now.at("answer") else 150)
        asked = pen.paragraph("question", question, Box(470, 0, RIGHT - 40, 360), 64, weight=BOLD)
        if now.at("ask"):
            yield asked.moved(0, y - asked.box.y).dimmed(now.at("answer"))
        yield pen.dots("clock", [(x, y)], RADIUS, "line").outlined(4)
        yield pen.text("mark", "?", x, y, 150, "loss", weight=BOLD)
        if left := 1 - now.progress("think", eased=False):
            turn = np.linspace(2 * np.pi * (1 - left), 2 * np.pi, 90)
            arc = np.column_stack([np.sin(turn), -np.cos(turn)]) * RADIUS + (x, y)
            yield pen.line("time", arc, "loss", 14, layer=3)
        if now.at("answer"):
            yield pen.panel("answer.card", ANSWER)
            text = pen.paragraph("answer", answer, Box(LEFT + 56, 0, RIGHT - 56, 200), 54, "loss")
            yield text.moved(0, ANSWER.y - text.box.y)
