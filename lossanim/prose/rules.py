"""What the words around a number claim.

Patterns see a sentence in lower case, with each number and its unit as `#`, a row's label as
`@3`, the lesson's own nouns as `item` and `items`, and its quantity as `value`.
"""

from lossanim.metrics import Convention

# The kinds of fact

NAMES = {
    "actual": "the actual value in row",
    "predicted": "the prediction in row",
    "error": "the error in row",
    "square": "the squared error in row",
    "share": "the share of the squared errors in row",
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
    "loss": "the MSE of prediction column",
}
VALUES = ("predicted", "actual")
ROW = ("square", "error", *VALUES)
SUMS = ("rss", "error_sum", "size_sum")
MEANS = ("mse", "mae", "rmse", "error_mean")
USUAL = (*SUMS, *MEANS[:3], *ROW)  # what a number may be when nothing names it

# Doubts, which add up, that a number which differs from a fact was meant to state it

PLAIN, LOOSE, IN_SENTENCE, EARLIER, UNNAMED = 0, 1, 2, 3, 6  # how its words name the fact
A_SLIP_AWAY, NOT_NEAR, FAR = -5, 1, 3
AS_A_RESULT = -3  # "that gives 560 million"
OFF_SUBJECT = 6
STATED_ELSEWHERE = 5  # another number in the script gives the fact rightly
IN_THE_OPENING = 2  # no value of the table has been given yet
STATES_ANOTHER = 1  # the number is right for a fact that its words fit less well
MOST_DOUBT = 4  # with more, the number is left alone

# Hedges

ABOUT = r"(?:about|around|roughly|approximately|nearly|almost|some|close to|~|≈) ?"
ABOVE = r"\b(?:over|above|more than|at least) "
BELOW = r"\b(?:under|below|less than|at most|shy of) "

# Cues: words that name what a later number is. Of two that start together, the first counts.

_MISS = r"(?:errors?|miss(?:es)?|mistakes?|residuals?|gaps?|differences?)"
_GUESS = r"(?:predict\w*|guess\w*|estimat\w+|forecasts?)"
_TRUTH = r"(?:actual\w*|true|truth|real|observed)"
_SQUARES = rf"(?:squares|squared (?:{_MISS}|values))"
_MEAN = "(?:mean|average)"
_OF = r"of (?:(?:all|the|these|those|our|#) ){0,3}"
_FEW = r"[\w ']{0,20}"  # a few words
_MINUS = f"{_FEW} (?:minus|[-−]) {_FEW}"

CUES = {
    r"root[- ]mean[- ]squared?(?: error)?|rmse|(?:square )?root": ("rmse",),
    rf"{_MEAN}[- ]absolute {_MISS}|mae": ("mae",),
    rf"{_MEAN}[- ]squared? {_MISS}|{_MEAN} {_OF}{_SQUARES}|{_MEAN} square|mse": ("mse",),
    r"huber(?: loss)?": ("huber",),
    rf"(?:sum|total) {_OF}{_SQUARES}|total squared error|rss|sse": ("rss",),
    r"loss|scores?|cost function": ("mse",),
    r"(?:positive|high) (?:ones|errors|guesses)|positives|(?<=the )overestimates": ("high_sum",),
    r"(?:negative|low) (?:ones|errors|guesses)|negatives|(?<=the )underestimates": ("low_sum",),
    r"cancel\w*|net|left with": ("error_sum",),
    r"sum(?:s|med|ming)?|total\w*|add(?:s|ed|ing)?|(?:al)?together|combined|in all": SUMS,
    r"averag\w+|(?<=the |eir )mean|typical\w*|divid\w+|split|shared?|per item": MEANS,
    rf"square of (?:\w+ ){{1,2}}{_MISS}|{_SQUARES}|squar(?:e|ed|ing)": ("square",),
    rf"{_GUESS}{_MINUS}{_TRUTH}|{_TRUTH}{_MINUS}{_GUESS}|subtract\w*": ("error",),
    rf"{_MISS}|miss(?:ed|ing)|off|(?:out|wrong|high|low|short|over|under) by": ("error",),
    r"(?:over|under)(?:shoot\w*|shot|estimat\w+|predict\w*|priced|valued)": ("error",),
    rf"{_GUESS}|expect\w*|sa(?:ys|id)|quoted?|promis\w+|(?:values|prices|puts) it": ("predicted",),
    r"costs?|worth|valued|priced|thought|thinks": VALUES,
    rf"{_TRUTH}(?: (?!{_MISS}|loss|squares)\w+s(?= (?:are|were)))?": ("actual",),
    r"really|s(?:old|ells?)|sale|measured|took|takes|paid|fetch\w+": ("actual",),
    r"(?:went|goes) for|turn(?:s|ed) out|arriv\w+": ("actual",),
}
# Only these stand between a cue and a number that it plainly names.
LINKS = (
    r"(?:[ ,:=—–]|'s\b|\b(?:is|was|are|were|of|by|at|to|for|be|an?|up|it|comes?|came"
    r"|works|out|equals?"
    r"|gives|us|here|just|only|then|therefore|now|values?|item|exactly)\b)*+"
)
NAMING = r" (?:is|as) (?:our|the|your) "  # before a cue that comes after its number
_GIVES = (
    r"(?:is|was|equals|=|gives(?: us| you)?|makes?|becomes|turns into|comes to|squares to|yields"
    r"|(?:and )?(?:you|we) (?:\w+ )?(?:get|have)|and (?:get|it becomes)"
    r"|to get|that's|reaches|leaves|leaving"
    r"|lands? (?:on|at)"
    r"|obtain)(?: also| again| just| only)?"
)
RESULT = rf"\b{_GIVES} (?:just |only )?"
STATING = rf"(?:^|[,:—] ?|{RESULT}|\b(?:by|at|are|were|and|then|only|just|mere|\w+'s) )(?:{ABOUT})?"
REFERRING = r"\b(?:the|that|this|those|of|from|with|than|like) "  # to a number said before
ADDITION = rf"#(?: (?:plus|\+) #){{1,40}},? {_GIVES} $"

# Frames: (text before, text after, what the number between is, whether that is plain).
# The first that fits counts, ahead of any cue.

COUNTED = (
    r"(?:(?:\w+ed|absolute|individual|test|recent) )?"
    r"(?:items|errors|misses|mistakes|residuals|gaps|differences"
    r"|predictions|guesses|squares|rows|examples|observations|data points|samples|cases"
    r"|houses|homes|flats|apartments|properties|deliveries|orders|trips|days|students|patients)\b"
)
FRAMES = (
    (r"\b(?:all(?: of)?(?: the| our)?|our|among) ", rf" {COUNTED}", ("n",), True),
    (r"\b(?:have|has|are|holds|lists|got) ", rf" {COUNTED}(?:[.,:;]| in | here)", ("n",), True),
    (r"\b(?:divid\w+|split)\b(?:[^.;]{0,50})? (?:by|among|between) |# [/÷] ", "", ("n",), True),
    (r"\b(?:number of \w+|how many[\w ]{0,20}|n)[,:]? (?:which )?(?:is |= )?", "", ("n",), True),
    ("", rf" {COUNTED}", ("n",), False),
    ("", r" ?%| percent\b", ("share",), False),
    ("", r",? (?:divided by|/|÷) #", SUMS, True),
    ("", " over #", SUMS, False),
    (r"\b(?:divid\w+|split|share) (?:that |the )?", "", SUMS, False),
    (r"\broot of (?:that |the )?", "", ("mse",), False),
    (r"\badd(?:ing)? (?:up |in )?|\bplus ", "", ROW[:2], False),
    ("", r" (?:minus|less|-|−) #", VALUES, True),
    (r"# (?:minus|less|-|−) ", "", VALUES, True),
    (rf"# (?:minus|less|-|−) #,? {_GIVES} ", "", ("error",), True),
    (
        "",
        r" (?:too \w+|above|below|over(?! #)|under|off|short|high|low)(?:er)?\b",
        ("error",),
        True,
    ),
    ("", r" (?:more|less|longer|late|early)\b", ("error",), False),
    ("", r" (?:predicted|estimated|forecast)(?:[.,;]| and| against| v)", ("predicted",), True),
    ("", r" (?:actual|observed)(?:[.,;]| and| against| v)", ("actual",), True),
)

# "x squared is y": (text before x, text between x and y)
SQUARINGS = (
    ("", rf"(?:,? squared|²|\^2| times itself)(?:,? {_GIVES}|[,:])? "),
    (r"\bsquar(?:e|ing)(?: of| the| that)? ", rf"(?:,? {_GIVES}|:) "),
)
SQUARINGS_IN_CONTEXT = (
    ("", r" (?:becomes|turns into|squares to|gives) "),
    (r"# (?:times|×|x) ", r" (?:is|=|equals|gives) "),
)

# Rows

_THING = "(?:item|row|house|home|flat|delivery|student|patient|example|case)"
ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
ROW_NAME = (
    rf"\b(?:the|our|a|that) (?P<ordinal>{ORDINALS}|last|final)\b"
    r"(?! (?:# \w+s\b|step|thing|time|pass|round|epoch|few|score|answer|result|number|loss|mse))"
    rf"|\b{_THING} (?:number )?#|@(?P<label>[0-9]+)"
)
OTHER_SUBJECT = (  # "her average commission"
    r"(?:^|[,;:] |\b(?:and|but|so|while) )(?:\w+ \w+ )??(?<!\bof )(?<!\b[io]n )(?<!\bfor )"
    r"(?:the|an?|our|my|your|his|her) "
    rf"(?:(?:{_MEAN}|typical|total) (?!is|was|of|comes)(?:{_THING} )?)?+"
    rf"(?!(?:{ORDINALS}|last|next|final|other|rest|same|{_THING}s?|model|\w+est|worst|result|answer"
    rf"|number|figure|whole|mere|absolute|signs|sizes?|{'|'.join(CUES)})\b)[a-z]"
)
NEXT_ROW = r"\b(?:(?P<very>the next (?:#|item))|next|another|other|rest|\w+est|worst)(?!\w)"
IN_LIST = r"(?:[,;]|[,;]? (?:and|plus|\+|then|and then|and finally)) "
CONTINUING = (
    rf"(?:^|, |#[^#]{{0,9}} )(?:and )?(?:then|next|finally|(?:(?:for|on|in) )?the "
    rf"(?:{ORDINALS}|next|last)(?: #)?)"
    rf"{LINKS}(?:becomes )?"
)
ENDING = r"(?: again)?(?:[.,;]|$| and )"
TOO_HIGH = {"too high": "too low", "above": "below", "over": "under", "high": "low"}
OPPOSITES = TOO_HIGH | {low: high for high, low in TOO_HIGH.items()}
FROM_PREDICTION = rf".{{0,25}}(?:{_GUESS}|model|expect)"  # "30,000 above the prediction"
ONE_SIDE = r"\b(?:positive|negative|high|low|over|under|above|below).*"
CONVENTIONS: dict[Convention, str] = {
    "predicted - actual": rf"\b{_GUESS}{_MINUS}{_TRUTH}|subtract{_FEW}{_TRUTH}{_FEW} from",
    "actual - predicted": rf"\b{_TRUTH}{_MINUS}{_GUESS}|subtract{_FEW}{_GUESS}{_FEW} from",
}

# Numbers that claim nothing of the table

IDIOMS = (  # (text before, text after)
    (
        r"\b(?:lesson|chapter|part|step|section|module|unit|week|day|episode|video|figure|slide) ",
        "",
    ),
    (r"\b(?:page|question|version|epoch|round|number|model|option|rule|reason) ", ""),
    (rf"\b(?:{_THING}|metric|method|idea|tip|route) ", ""),
    (r"\b(?:not|never|than|instead of|unlike|towards?|near|within|between(?: # and)?) ", ""),
    (r"\b(?:(?:delta|threshold)\b.{0,12}|(?:factor|power|rate|out) of) ", ""),
    (r"(?:\bnot|n't|\bnever)(?: \w+){1,3} ", ""),
    ("", r" (?:more|extra|further) \w+s\b"),
    (r"#[ :/-]|\^", ""),
    ("", r"[ :/-]#|-[a-z]|'s| (?:times(?! itself| #)|of\b|out of|square (?:f[eo]+t|met))"),
)
DATING = r"\b(?:in|since|from|until|year|during|the|a|\w+ber|\w+ary|march|april|may|june|july) "
# A small number is a value only beside these words; otherwise it counts or names something.
BEFORE_A_VALUE = (
    rf"^|[,:;=—≈] ?|(?:{_GIVES}|{_GUESS}|'s|\b(?:of|by|at|to|for|are|were|be|get|and|or|just|only"
    r"|then|mere|exactly|took|measured|observed|squar\w+|times|error|actual|off)) "
)
AFTER_A_VALUE = (
    "and|or|but|so|is|was|for|in|on|to|at|as|when|while|which|with|because|against|versus|vs|then"
    "|plus|minus|squared|each|again|too|becomes|gives|makes|equals|by|the|respectively|this"
)

# Suppositions, which last to the end of their paragraph

WHAT_IF = r"\b(?:suppose|imagine|pretend|assume|what if|what happens if|let's say)\b"
SUPPOSING = (
    rf"{WHAT_IF}|\b(?:if|would|might|could|may|instead of #|had been|were to|replace|model [b-z])\b"
    r"|\bchang(?:e|es|ing) (?:the|#|that)|^say\b|, say,"
    r"|\b(?:another|other|different|second|rival|better|worse|perfect) (?:model|table|data)"
    r"|\b(?:old|new|previous|earlier|\w+'s) model|\b(?:baseline|validation|held-out"
    r"|new data|test set|goal|claims?)\b"
)
WORKING = (  # "if we add them" supposes nothing
    r"\bif (?:we|you|i) (?:\w+ ){0,2}?(?:add|sum|total|square|divide|average|take|subtract|ignore)"
)
CHANGING = rf"\b(?:{_GUESS}|{_MISS})\b"  # what is supposed, if it is not training
RETURNING = r"\b(?:back to|in fact|in reality|as it (?:is|stands)|our (?:real|actual|own))\b"
ASIDE = (  # a general remark, or a total of only some rows
    rf"(?:^|^so |^but |[;:] |\bwhile )(?:an?|any|every) (?:\w+ )?(?:{_MISS}|mse|loss) of"
    rf"|\ban? #[ -](?:\w+ )?{_MISS}|\bbetween (?:the )?(?:r?mse|mae)|\b(?:half of"
    rf"|twice|double|triple) the"
    r"|running|(?:total|sum)[^.]{0,30} so far|\b(?:first|last|other|remaining) # \w+s\b|# \w+est\b"
)

# A loss as training goes on, which the table need not hold

MOVING = (
    r"\b(?:f[ae]ll\w*|drop\w*|down|shr[ia]nk\w*|s[ia]nk\w*|declin\w+|decreas\w+"
    r"|improv\w+|ris(?:e|es)"
    r"|rose|climb\w*|jump\w*|lower\w*|reduc\w+|train\w*|epochs?|later|eventually)\b"
)
AFTERWARDS = r"\b(?:now|then|after|next|finally)\b"
STARTING = (
    rf"\b(?:from|(?:start|beg[ia]n)\w*(?: \w+)? (?:at|with)(?: an? \w+ of)?|our|that"
    rf"|was) (?:{ABOUT})?"
)
LATER_COLUMNS = r"\b(?:columns?|in the table|later predictions)\b"
