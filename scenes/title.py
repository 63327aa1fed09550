"""The title card. The table's own errors stand beside it, and grow into squares."""

from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.columns import scale_for, tone
from lossanim.stage.pen import BOLD

ART = Box(1090, 200, 1824, 820)
SPACING = 22


class Title(LessonScene):
    name = "title"
    has_heading = False

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, rows = now.pen, now.facts.rows
        title, subtitle = now.view.texts
        lines = [pen.paragraph("title", title, Box(130, 0, 1020, 370), 104, weight=BOLD)]
        below = lines[0].box.bottom
        lines.append(pen.rect("heading.bar", Box(134, below + 52, 274, below + 60), "loss", 1, 0))
        if subtitle:
            box = Box(132, below + 112, 1000, below + 260)
            lines.append(pen.paragraph("subtitle", subtitle, box, 44, "muted", 400))
        yield (line.moved(0, ART.y - lines[-1].box.bottom / 2) for line in lines)

        # Above and below the line each have their own run, so that the squares can be large.
        sides = [row for row in rows if row.error > 0], [row for row in rows if row.error < 0]
        up, down = (max((row.size.value for row in side), default=0) for side in sides)
        longest = max(sum(row.size.value for row in side) for side in sides)
        scale = min(
            scale_for(ART.width - 30 - SPACING * len(rows), longest),
            scale_for(ART.height, up + down),
        )
        base = ART.y + (up - down) * scale / 2
        yield pen.line("axis", [(ART.left, base), (ART.right, base)]).traced()
        for side in sides if now.at("gaps") else ():
            x = ART.x - sum(row.size.value * scale + SPACING for row in side) / 2 + SPACING / 2
            for row in side:
                width = row.size.value * scale if now.at("squares") else 14
                box = Box(x, base, x + width, base - row.error.value * scale)
                flat = pen.rect("", box._replace(bottom=base), tone(row))
                shape = pen.rect(f"art.{row.number}", box, tone(row)).parted().grown_from(flat)
                yield shape.after(0.08 * row.number)
                x += row.size.value * scale + SPACING
