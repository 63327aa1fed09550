"""The command line's grammar."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(
        prog="lossanim",
        description="Narrated, captioned lessons on loss functions, from a transcript and a table.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, help: str, *groups: Callable[[ArgumentParser], None]) -> ArgumentParser:
        parser = commands.add_parser(name, help=help, description=help, allow_abbrev=False)
        for add_group in groups:
            add_group(parser)
        return parser

    every = _table, _lesson, _speech, _picture
    what = "a lesson file or its folder, a plain script, or the name of a bundled lesson"

    render = command("render", "make the video, its captions and its page", *every)
    render.add_argument("lessons", nargs="*", metavar="LESSON", help=f"{what} (default: mse)")
    render.add_argument("--all", action="store_true", help="every bundled lesson")
    render.add_argument("--burn-captions", action="store_true", help="draw them into the picture")

    storyboard = command("storyboard", "make a contact sheet of every resting moment", *every)
    storyboard.add_argument("lesson", metavar="LESSON", help=what)

    preview = command("preview", "serve a draft that is rebuilt on every save", *every)
    preview.add_argument("lesson", metavar="LESSON", help=what)
    preview.add_argument("--port", type=int, default=8000, help="default: 8000")

    captions = command("captions", "make the captions, and no video", _table, _lesson, _speech)
    captions.add_argument("lesson", metavar="LESSON", help=what)

    check = command("check", "check a lesson against its table", _table, _lesson)
    check.add_argument("lesson", metavar="LESSON", help=what)
    check.add_argument("--json", action="store_true", help="print the findings as JSON")
    check.add_argument("--fix", action="store_true", help="correct wrong figures in the file")

    metrics = command("metrics", "print a table's errors and metrics", _table)
    metrics.add_argument("file", metavar="FILE", help="a CSV, TSV or xlsx file")
    metrics.add_argument("--json", action="store_true", help="print n, rss, mse, rmse, mae, huber")

    new = command("new", "write an editable lesson with a copy of its table", _table)
    new.add_argument("folder", metavar="DIR")
    new.add_argument("--data", dest="file", metavar="FILE", help="a CSV, TSV or xlsx file")
    new.add_argument("--from", dest="start", default="mse", metavar="LESSON", help="default: mse")
    new.add_argument("--transcript", metavar="FILE", help="start from your own plain script")

    command("list", "show the bundled lessons")
    cache = command("cache", "show the cache of speech and video")
    cache.add_argument("--clear", action="store_true", help="empty it")
    return parser.parse_args(argv)


def _table(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the table").add_argument
    add("--actual", metavar="COL", help="the column of true values")
    add("--predicted", metavar="COL", action="append", help="a column of predictions (repeatable)")
    add("--errors", metavar="COL", action="append", help="a column of errors (repeatable)")
    add("--x", metavar="COL", help="with --y: fit a least-squares line")
    add("--y", metavar="COL", help="the column that the line predicts")
    add("--label", metavar="COL", help="the column that names each row")
    add("--decimal", choices=(".", ","), metavar="MARK", help="'.' or ',', where that is unclear")
    add("--drop-missing", action="store_true", help="leave out incomplete rows")
    add("--item", metavar="NOUN", help="what a row is: delivery")
    add("--items", metavar="NOUN", help="its plural, if irregular")
    add("--quantity", metavar="NOUN", help="what is predicted: 'delivery time'")
    add("--unit", help="minutes, kg, euros, CHF, percent, none")
    add(
        "--error",
        type=lambda sign: sign.replace(" ", "").replace("-", " - "),
        choices=("predicted - actual", "actual - predicted"),
        metavar="SIGN",
        help="predicted-actual or actual-predicted",
    )
    add("--delta", type=float, help="Huber's delta (default: from the data)")


def _lesson(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the lesson").add_argument
    add("--data", dest="file", metavar="FILE", help="a table in place of the lesson's data block")
    add("--scenes", metavar="FILE.py", help="run this file for scenes of your own")


def _speech(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("speech and output")
    source = group.add_mutually_exclusive_group()
    source.add_argument("--voice", metavar="NAME|PATH|none", help="a Piper voice, or none")
    source.add_argument("--audio", metavar="FILE", help="your own recording of the script")
    group.add_argument("--line-length", type=int, metavar="N", help="of a caption (default: 42)")
    group.add_argument("--out", metavar="DIR", help="default: build")
    group.add_argument("--force", action="store_true", help="replace files that we did not write")
    group.add_argument("--jobs", type=int, metavar="N", help="default: every core")


def _picture(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the picture").add_argument
    add("--quality", choices=("draft", "hd", "4k"), help="480p, 1080p (default) or 2160p")
    add("--fps", type=int, help="frames a second (default: 30; draft 15)")
    add("--theme", metavar="dark|light|FILE", help="default: the lesson's, or dark")
