"""What the words around a number claim.

Patterns see a sentence in lower case, with each number and its unit as `#`, the lesson's own
nouns as `item` and `items`, and its quantity as `value`.
"""

from lossanim.metrics import Convention

ROW = ("error", "square", "predicted", "actual")
SUMS = ("rss", "error_sum", "size_sum")
MEANS = ("mse", "mae", "rmse", "error_mean")
NAMES = {
    "actual": "the actual value",
    "predicted": "the prediction",
    "error": "the error",
    "square": "the squared error",
    "n": "the number of rows",
    "rss": "the sum of the squared errors",
    "error_sum": "the sum of the errors",
    "size_sum": "the sum of the absolute errors",
    "high_sum": "the sum of the errors that are too high",
    "low_sum": "the sum of the errors that are too low",
    "error_mean": "the mean of the errors",
    "mse": "the MSE",
    "rmse": "the RMSE",
    "mae": "the MAE",
    "huber": "the Huber loss",
    "share": "the share of the squared errors",
    "loss": "the MSE of prediction column",
}

_MISS = r"(?:errors?|miss(?:es)?|mistakes?|residuals?|gaps?|differences?)"
_SQUARES = rf"(?:squares|squared (?:{_MISS}|values))"
_MEAN = "(?:mean|average)"
_OF = r"of (?:(?:all|the|these|those|our|#) ){0,3}"

# A cue names what a later number may be. Of two that overlap, the earlier in this table counts.
CUES = {
    rf"root[- ]mean[- ]squared?(?: error)?|rmse|(?:square )?root(?: {_OF}mse)?": ("rmse",),
    rf"{_MEAN}[- ]absolute {_MISS}|mae": ("mae",),
    rf"{_MEAN}[- ]squared? {_MISS}|{_MEAN} {_OF}{_SQUARES}|{_MEAN} square|mse": ("mse",),
    r"huber(?: loss)?": ("huber",),
    rf"(?:sum|total) {_OF}{_SQUARES}|total squared error|rss|sse": ("rss",),
    r"loss|score|cost function": ("mse",),
    r"(?:positive|high) (?:ones|errors|guesses)|positives|overestimates (?=\w)": ("high_sum",),
    r"(?:negative|low) (?:ones|errors|guesses)|negatives|underestimates (?=\w)": ("low_sum",),
    r"cancel\w*|net|leaving|left with": ("error_sum",),
    r"sum(?:s|med|ming)?|total\w*|add(?:s|ed|ing)?|(?:al)?together|combined|in all": SUMS,
    r"averag\w+|(?:the|their|a) mean|typical\w*|divid\w+|split|shared?|per item": MEANS,
    rf"{_SQUARES}|squared error|squar(?:e|ed|ing)": ("square",),
    rf"(?:prediction )?{_MISS}|miss(?:ed|ing)|off|out by|wrong by|(?:high|low|short) by"
    r"|(?:over|under)(?:shoot\w*|shot|estimat\w+|predict\w*| by)": ("error",),
    r"predict\w*|guess\w*|estimat\w+|forecasts?|expect\w*|sa(?:ys|id)|quoted?": ("predicted",),
    r"actual\w*|s(?:old|ells?)|sale|real\w*|true|truth|observed|measured|took|takes|went for"
    r"|fetch\w+|turn(?:s|ed) out|arriv\w+": ("actual",),
}

# Only these stand between a cue and a number that it plainly names.
LINKS = (
    "is was are were of by at to for be a an up it its comes came works out equals gives us here "
    "just only then therefore now value item exactly about roughly around approximately"
)

_COUNTED = rf"(?:\w+ )?(?:items|{_MISS}|predictions|guesses|squares|rows|examples|data points)\b"
_GIVES = (
    r",? (?:is|was|equals|=|gives(?: us| you)?|makes|becomes|turns into|comes to|squares to|yields"
    r"|(?:and )?(?:you|we) get|to get)"
)
_VALUES = ("predicted", "actual")

# A frame is (text before, text after, what the number between them is, whether that is plain).
# The first that fits counts, ahead of any cue.
FRAMES = (
    (r"\b(?:all(?: of)?(?: the| our)?|our) ", rf" {_COUNTED}", ("n",), True),
    (r"\b(?:have|has|are|holds|lists|got) ", rf" {_COUNTED}(?:[.,:;]| in | here)", ("n",), True),
    (r"\b(?:divid\w+|split)\b[^.;]{0,50} (?:by|among|between|across) |# [/÷] ", "", ("n",), True),
    (r"\b(?:number of \w+|how many[\w ]{0,20}|n)[,:]? (?:which )?(?:is |= )?", "", ("n",), True),
    ("", rf" {_COUNTED}", ("n",), False),
    ("", r" ?%| percent\b", ("share",), False),
    ("", r",? (?:divided by|over|/|÷) #", SUMS, False),
    ("", r" (?:minus|less|-|−) #", _VALUES, False),
    (r"# (?:minus|less|-|−) ", "", _VALUES, False),
    (rf"# (?:minus|less|-|−) #{_GIVES} ", "", ("error",), True),
    ("", r" (?:too \w+|above|below|over|under|off|short|high|low|higher|lower)\b", ("error",), True),
    ("", r" (?:more|less|longer|late|early)\b", ("error",), False),
    ("", r" (?:predicted|estimated|forecast)(?:[.,;]| and| against| versus)", ("predicted",), True),
    ("", r" (?:actual|observed)(?:[.,;]| and| against| versus)", ("actual",), True),
)  # fmt: skip

# "x squared is y": the text before x, and the text between x and y.
SQUARINGS = (
    ("", rf"(?:,? squared|²|\^2| times itself)(?:{_GIVES}|[,:])? "),
    (r"\bsquar(?:e|ing)(?: of| the| that)? ", rf"(?:{_GIVES}|:) "),
)
BECOMES = r" (?:becomes|turns into|squares to|gives) "  # a squaring, where squares are the topic

# A number in one of these places is no claim about the table.
IDIOMS = (
    (r"\b(?:lesson|chapter|part|step|section|module|unit|week|day|episode|video|figure|slide|page"
     r"|question|version|epoch|round|item|row|number|model|option|rule|reason|no\.) #?", ""),
    (r"\b(?:not|never|than|instead of|unlike|toward|towards|close to|near|within|delta\b.{0,12}"
     r"|threshold\b.{0,12}|factor of|power of|rate of|between|between # and) ", ""),
    (r"#[ :/^-]|\^", ""),
    ("", r"[ :/-]#|-[a-z]|'s| (?:times(?! itself| #)|of\b|out of|square (?:feet|foot|met)|or #)"),
)  # fmt: skip

# After a small number, any other word is taken for the noun that it counts.
AFTER_A_VALUE = (
    "and or but so is was for in on to at as when while which with because against versus vs "
    "then plus minus squared each again too becomes gives makes equals by the respectively this"
)

ABOUT = r"(?:about|around|roughly|approximately|nearly|almost|some|close to|~|≈) ?"
ABOVE = r"(?:over|above|more than|at least) "
BELOW = r"(?:under|below|less than|at most|shy of) "

_WORKING = (
    r"(?:we|you|i) (?:\w+ ){0,2}?(?:add|sum|total|square|divide|average|take|subtract|ignore)"
)
WORKING = rf"\bif {_WORKING}"  # "if we add them" supposes nothing
SUPPOSING = (
    r"\b(?:suppose|imagine|pretend|assum\w+|if|let's say|would|might|could|instead of #|had been"
    r"|were to|chang(?:e|es|ing) (?:the|one|that)|replace|another (?:model|table|data)"
    r"|(?:other|different|second|rival|better|worse|perfect) model|model [b-z]\b)|^say\b|, say,"
    rf"|(?:^|[,;:] (?:and |but |while )?|^so |^but )(?:an?|any|every) (?:\w+ )?(?:{_MISS}|mse|loss) of"
    rf"|\ban? #[ -](?:\w+ )?{_MISS}"
)
RETURNING = r"\b(?:back to|in fact|in reality|as it (?:is|stands)|our (?:real|actual|own))\b"

# A loss as training goes on, which the table need not hold.
MOVING = (
    r"\b(?:f[ae]ll\w*|drop\w*|down|shrink\w*|shrank|sink\w*|sank|declin\w+|decreas\w+|improv\w+"
    r"|ris(?:e|es|ing)|rose|climb\w*|jump\w*|lower\w*|reduc\w+|train\w*|epochs?|later|eventually)\b"
)
STARTING = r"\b(?:from|start\w*(?: \w+)? (?:at|with)|beg[ia]n\w* (?:at|with)|our|was|current\w*) "
LATER_COLUMNS = r"\b(?:columns?|in the table|later predictions)\b"

TOO_HIGH = ("too high", "above", "over", "high", "higher")
TOO_LOW = ("too low", "below", "under", "low", "lower")
CONVENTIONS: dict[Convention, str] = {
    "actual - predicted": r"\b(?:actual|true|real|observed)\b[\w ]{0,20} (?:minus|[-−]) [\w ']{0,20}"
    r"(?:predict|guess|estimat|forecast)|subtract\w* [\w ']{0,20}predict[\w ]{0,20} from",
    "predicted - actual": r"\b(?:predict|guess|estimat|forecast)[\w ]{0,20} (?:minus|[-−]) [\w ']{0,20}"
    r"(?:actual|true|real|observed)|subtract\w* [\w ']{0,20}(?:actual|true|real)[\w ]{0,20} from",
}
