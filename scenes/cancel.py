"""Errors added with their signs, against their sizes added without."""

from lossanim.stage import Box, LessonScene, Mark, Now, Picture
from lossanim.stage.chain import arrow, bracket, laid, links
from lossanim.stage.columns import Columns, scale_for, tones
from lossanim.stage.formula import formula
from lossanim.stage.marks import LEFT, RIGHT
from lossanim.stage.pen import BOLD

START, ROOM = LEFT + 30, 1300


class Cancel(LessonScene):
    name = "cancel"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, facts = now.pen, now.facts
        yield formula(now, "error")
        if not now.at("add"):
            yield Columns(now).standing()
            return

        chain, compared = links(now), now.at("sizes")
        runs = (
            [link for link in chain if link.length > 0],
            [link for link in chain if link.length < 0],
        )
        forward, back = (sum(abs(link.length) for link in run) for run in runs)
        scale = scale_for(ROOM, max(forward, back))
        if compared:
            scale = min(scale, scale_for(RIGHT - START, facts.size_sum.value))
        zero = START + max(back - forward, 0) * scale
        turn, end = zero + forward * scale, zero + facts.error_sum.value * scale
        top, height, pitch = (200, 84, 128) if compared else (290, 130, 205)

        lanes, signed = 0, dict[str, list[Mark]]()
        for run, color, start, stop in zip(
            runs, tones(now), (zero, turn), (turn, end), strict=True
        ):
            if run:
                lane = Box(start, top + lanes * pitch, stop, top + lanes * pitch + height)
                signed |= laid(pen, "gap", run, lane, scale)
                yield arrow(
                    pen, f"way.{color}", (start, lane.top - 18), (stop, lane.top - 18), color
                )
                if now.at(f"{color}_sum"):
                    total, room = getattr(facts, f"{color}_sum"), RIGHT - turn - 36
                    yield pen.text(
                        f"{color}_sum", total, turn + 36, lane.y - 16, 44, color, "left", BOLD, room
                    )
                    yield pen.text(
                        f"{color}.words",
                        f"too {color}",
                        turn + 38,
                        lane.y + 28,
                        28,
                        "muted",
                        "left",
                    )
                lanes += 1
        yield (
            mark.after(mark.delay * (not compared)) for marks in signed.values() for mark in marks
        )

        y = top + lanes * pitch
        yield pen.dashed("zero", [(zero, top - 40), (zero, y + height + 20)])
        if now.at("error_sum"):
            left_over = Box(zero, y, end, y + height)
            seed = pen.rect("", left_over._replace(right=zero), "text")
            yield pen.rect("left_over", left_over, "text").grown_from(seed)
            x = min(max(zero, end), START + ROOM) + 36
            yield pen.text(
                "error_sum",
                facts.error_sum,
                x,
                left_over.y - 16,
                64,
                "text",
                "left",
                BOLD,
                RIGHT - x,
            )
            yield pen.text(
                "error_sum.words", "added with signs", x + 2, left_over.y + 42, 30, "muted", "left"
            )

        if compared:
            lane = Box(START, 646, START + facts.size_sum.value * scale, 730)
            for key, (bar, *label) in laid(pen, "length", chain, lane, scale, signed=False).items():
                bar = bar.after(0.32 + 0.7 * bar.delay)  # once the lanes above have made room
                yield bar.grown_from(signed[key][0]) if key in signed else bar
                yield (each.after(0.6) for each in label)
        if now.at("size_sum"):
            yield bracket(pen, "total", lane.left, lane.right, 760, "absolute")
            yield pen.text(
                "size_sum", facts.size_sum, max(lane.x, 400), 818, 64, "absolute", weight=BOLD
            )
            yield pen.text(
                "size_sum.words", "added without signs", max(lane.x, 400), 876, 30, "muted"
            )
