"""What scenes are made of. An author's own scene needs only the names here."""

from lossanim.catalog import Beat
from lossanim.stage.marks import Box, Mark, Picture
from lossanim.stage.scene import LessonScene, Now

__all__ = ["Beat", "Box", "LessonScene", "Mark", "Now", "Picture"]
