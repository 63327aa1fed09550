"""How much of each total belongs to the one large error."""

from lossanim.data.what_if import what_if
from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.columns import title
from lossanim.stage.formula import METRIC_COLORS, METRIC_NAMES
from lossanim.stage.marks import LEFT, RIGHT
from lossanim.stage.pen import BOLD

LANE = Box(LEFT + 230, 280, RIGHT - 280, 430)
PITCH = 225


class Shares(LessonScene):
    name = "shares"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, change = now.pen, what_if(now.facts)
        facts = change.wild
        row = facts.rows[change.row.number - 1]
        words = f"{title(row.name, now)}, off by {row.size.label}"
        yield pen.text("who", words, LANE.left, 220, 38, "text", "left", room=900)
        yield pen.text(
            "others", f"the other {facts.items}", LANE.right, 220, 32, "muted", "right", room=300
        )
        for place, (name, share) in enumerate(change.shares.items()):
            lane, color = LANE.moved(0, place * PITCH), METRIC_COLORS[name]
            yield pen.text(
                f"{name}.words", METRIC_NAMES[name], LEFT + 4, lane.y, 56, "text", "left", BOLD
            )
            yield pen.rect(f"{name}.whole", lane, color).dimmed()
            if now.at(f"share.{name}"):
                part = lane._replace(right=lane.left + lane.width * share.value / 100)
                seed = pen.rect("", part._replace(right=part.left), color)
                yield pen.rect(f"{name}.part", part, color).grown_from(seed)
                yield pen.text(f"share.{name}", share, RIGHT, lane.y, 76, color, "right", BOLD, 250)
