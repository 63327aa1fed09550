"""The wordings that the rules know.

Patterns see a sentence in lower case, with each number and its unit as `#`, a row's label as
`@3`, the lesson's own nouns as `item` and `items`, and its quantity as `value`.
"""

from lossanim.metrics import Convention

Kinds = tuple[str, ...]

VALUES = ("actual", "predicted")
ROW = (*VALUES, "error", "square")
SIDES = ("high_sum", "low_sum")
SUMS = ("rss", "size_sum", "error_sum", *SIDES)
MEANS = ("mse", "mae", "error_mean", "rmse")
SQUARED = ("square", "rss", "mse")
SIGNED = ("error", "error_sum", "error_mean", *SIDES)
MISSES = ("error", "error_sum", "size_sum", "error_mean", "mae", "rmse")

_MISS = r"(?:errors?|miss(?:es)?|mistakes?|residuals?|gaps?|differences?|deviations?|discrepanc\w+)"
_GUESS = r"(?:predict\w*|guess\w*|estimat\w+|forecast\w*)"
_TRUTH = r"(?:actual\w*|true|truth|real(?:ity|ly)?|observ\w+)"
_SQUARES = rf"(?:squares|squared (?:{_MISS}|values))"
_MEAN = "(?:mean|average)"
_OF = r"of (?:(?:all|the|these|those|their|our|#) ){0,3}"
_FEW = r"[\w ']{0,20}"  # a few words
_MINUS = f"{_FEW} (?:minus|less|[-−]) {_FEW}"

# Cues, and the kinds of fact that each speaks for. Of two that start together, the first counts.

NAMES: dict[str, Kinds] = {
    r"root[- ]mean[- ]squared?(?: error)?|r ?m ?s ?e"
    rf"|(?:square )?root {_OF}(?:mse|mean squared error|loss)": ("rmse",),
    rf"{_MEAN}[- ]absolute {_MISS}|m ?a ?e": ("mae",),
    rf"{_MEAN}[- ]squared? {_MISS}|{_MEAN} {_OF}{_SQUARES}|{_MEAN} square|m ?s ?e": ("mse", "loss"),
    rf"(?:sum|total) {_OF}{_SQUARES}|total squared error|rss|sse": ("rss",),
    rf"(?:sum|total) (?:{_OF})?absolute \w+": ("size_sum",),
    r"mean (?:signed )?(?:error|residual)|bias": ("error_mean",),
    r"huber(?: loss)?": ("huber",),
    r"loss|cost function": ("mse", "loss"),
}
STEPS: dict[str, Kinds] = {
    r"(?:square )?root\w*|und[io]\w* the squar\w+": ("rmse",),
    r"sum(?:s|med|ming)?|total\w*|add(?:s|ed|ing)?|(?:al)?together|combined|in all|pile\w*"
    r"|net(?:s|ted)?|cancel\w*|overall|tall(?:y|ied)|tot": SUMS,
    r"averag\w+|(?<!n't )mean|typical\w*|divid\w+|divis\w+|split|shared?|spread|per": MEANS,
    r"each|every|respectively|alone|contribut\w+|individual\w*": ROW,
}
SUBJECTS: dict[str, Kinds] = {
    rf"squar(?:es?|ed|ing)(?! root)(?: (?:the |each |every )?{_MISS})?"
    r"|(?:times|by) (?:it|them)sel\w+": SQUARED,
    rf"(?:ignor|drop|strip|forget|remov|without|regardless)\w*{_FEW} (?:signs?|direction)"
    rf"|absolute(?: {_MISS})?|sizes?|magnitudes?|distances?|unsigned": ("error", "size_sum", "mae"),
    r"signed|signs|lean\w*": ("error_sum", "error_mean"),
    r"positives?|negatives?|pluses|minuses|shortfalls"
    r"|(?:over|under)(?:estimates|shoots|predictions|s)": SIDES,
    rf"{_GUESS}{_MINUS}{_TRUTH}|{_TRUTH}{_MINUS}{_GUESS}|subtract\w*|{_MISS}|miss(?:ed|ing)|off"
    r"|wrong|(?:out|high|low|short|over|under) by|too (?:high|low|much|many|few|little)"
    r"|(?:over|under)-?(?:sho\w+|estimat\w+|predict\w*|priced|valued)": MISSES,
    rf"{_GUESS}|expect\w*|sa(?:ys|id)|quoted?|promis\w+|model\w*|reckon\w*|thought|thinks"
    r"|suggest\w*|call(?:ed)?|outputs?|app|plann?\w*|projec\w+": ("predicted",),
    rf"{_TRUTH}|s(?:old|ells?)|sales?|measured|took|paid|fetch\w+|(?:went|goes) for"
    r"|turn(?:s|ed) out|arriv\w+|recorded|came in|counted|targets?|scored|weighed|got"
    r"|in fact|managed|reached": ("actual",),
}

# Only these stand between a cue and a number that it plainly names.
LINKS = (
    r"(?:[ ,:=—–]|'s\b|\b(?:is|was|are|were|of|by|at|to|for|be|an?|up|it|comes?|came|works|out"
    r"|equals?|gives|us|here|just|only|then|therefore|values?|item|exactly|or|and|we|you|get"
    r"|that|which)\b)*+"
)
GLUE = (
    "and|or|but|so|is|was|are|were|for|in|on|to|at|as|when|while|which|with|because|against|versus"
    "|vs|then|plus|minus|squared?|each|again|too|becomes?|gives|makes?|equals|by|the|a|an|this|that"
    "|respectively|from|over|under|above|below|off|short|high|low|per|divided|it|we|you|i|here"
    "|exactly|of|out|if|into|be|just|only|its|our|their|my|all|get|got|has|have|had"
)

# Phrases, where `§` stands for the number itself.

GIVES = (
    r"(?:is|was|equals|=|gives(?: us| you)?|makes?|becomes?|turns into|comes to|squares to|yields"
    r"|(?:and )?(?:you|we) (?:\w+ )?(?:get|have)|and (?:get|it becomes)|to get|that's|reaches"
    r"|leaves|leaving|giving|lands? (?:on|at)|obtain)(?: also| again| just| only)?"
)
ROWS = (
    r"(?:\w+ )?(?:items|errors|misses|mistakes|residuals|gaps|differences|predictions|guesses"
    r"|squares|rows|examples|observations|data points|samples|cases|numbers|values|pairs)\b"
)
OPERATOR = r"(?:²| squared)?,? ?(?:plus|minus|times|divided by|over|[-−+×/÷^]) ?"
LESS = r"(?:minus|less|take away|[-−])"
_UNIT = r"(?: \w+)?"

NOUN_AFTER = rf"§ (?!(?:{GLUE})\b)[a-z]"
HIGH = rf"§{_UNIT} (?:too (?:high|many|much)|above|over|high)\b|\b(?:over|high)\w*[^#]{{0,30}} by §"
LOW = (
    rf"§{_UNIT} (?:too (?:low|few|little)|below|under|low|short)\b"
    r"|\b(?:under|low|short)\w*[^#]{0,30} by §"
)
ONE_SIDE = r"\b(?:positive|negative|high|low|over|under|above|below|too )"
IN_LIST = r"(?: \w+s)?(?:[,;]|[,;]? (?:and|plus|\+|then|and then|and finally)) "
TOO_HIGH = {"too high": "too low", "above": "below", "over": "under", "high": "low"}
OPPOSITES = TOO_HIGH | {low: high for high, low in TOO_HIGH.items()}
OF_THE_PREDICTION = (  # as against "it sold for 30,000 above the prediction"
    rf"\b(?:{_GUESS}|model|we|error) (?:\w+ )?(?:is|was|were|are|comes in|came in|lands) §"
    rf"(?!.{{0,30}}{_GUESS})|§ (?:above|below) (?:the )?(?:{_TRUTH}|sale)"
)
CONVENTIONS: dict[Convention, str] = {
    "predicted - actual": rf"\b{_GUESS}{_MINUS}{_TRUTH}|subtract{_FEW}{_TRUTH}{_FEW} from",
    "actual - predicted": rf"\b{_TRUTH}{_MINUS}{_GUESS}|subtract{_FEW}{_GUESS}{_FEW} from",
}

# Hedges

ABOUT = r"\b(?:about|around|roughly|approximately|nearly|almost|some|close to|circa) |[~≈] ?"
ABOVE = r"\b(?:over|above|more than|at least) "
BELOW = r"\b(?:under|below|less than|at most|shy of) "
HEDGE = rf"(?:just|a (?:little|bit|shade|touch|hair)|slightly) (?:{ABOVE}|{BELOW})|{ABOUT}"

# Rows

ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
_HEADINGS = (
    "lesson|example|cell|set|chapter|part|step|section|module|unit|episode|video|figure|slide"
    "|pages?|questions?|version|epoch|option|rule|reason|exercises?|problem|lecture|year|grade"
    "|method|tip|table"
)
NUMBERED = (  # what the 3 of "house 3" may follow
    rf"(?:^(?=.[.,:)])|\b(?!(?:{GLUE}|{_HEADINGS}|model|app|take|add|predict|said|took|error|miss|actual"
    r"|forecast|first|last|only)\b)[a-z]+(?<!ed)(?<!s) )"
)
ONE_AS_NUMBER = r"(?:^\w+|\b(?:item|row|number|day|week|month|round)) §"  # and not "the big one"
ROW_NAME = (
    r"(?<!-)(?<!\bto )(?<!second )(?<!third )(?<!but )"  # "the second to last" is neither
    rf"\b(?P<place>{ORDINALS}|last|final(?:ly)?|worst|biggest|largest|best|smallest|closest)\b"
    r"(?![ -](?:(?:to|from)[ -]|but|last|worst|best|\w{3,}est\b))"
    r"(?! (?:# \w+s\b|step|thing|time|pass|epoch|few|score|answer|result|loss|mse|year|week|month))"
    rf"|{NUMBERED}(?P<number>#)|@(?P<label>[0-9]+)"
)
OF_A_ROW = r"[ a-z]{0,20} (?:for|on|in|at|from|of) (?:the |that |our )?"

# Talk of something other than the table

IDIOM = (
    rf"\b(?:{_HEADINGS}|item|number|row|day|week) §|(?:#[ :-]|\^|[a-z]-)§|§ ?%|§ per ?cent"
    r"|\b(?:(?:delta|threshold|r.squared)\b.{0,12}|(?:factor|power|rate) of) §"
    r"|(?:^|\b(?:on|for) )items (?:#(?:,|,? and) )*§|§ (?:places|noughts|zeros|lines)"
    r"|§ (?:times(?! itself| #)|out of|decimal|square (?:f[eo]+t|met)|(?:more|extra) \w+s\b)"
)
CHANGED = r"\b(?:is|are|was) (?:then|now)\b|\bnew\b|\bthis time\b|\bbrings? the\b"
DENIED = r"(?:\b(?:not|no|never|unlike)|n't)\b[^#,;:]{0,30}§"
STATED = r"(?:\b(?:is|was|equals|comes to|works out (?:to|at))|[=:]) §(?! \w+th\b)"
OF_ROW = r"^[^#]* (?:of|for|on|in) (?:the \w+ \w+|\w+ #|@\d+) (?:is|was) §[.,;]"
TOO_FAR = "^[^#]*§ too (?:high|low)"
FIRST_VALUE = r"^(?:\w+ #)?(?:[^#]|item #)*§"  # only a row's number comes before it
SQUARE_OR_TWO_ROWS = "squar|@.*@"
ALL_OF_THEM = r"\b(?<!in )all §[.;!?]"
ALL_THINGS = r"\ball § \w+s\b"
SOME_ROWS = (
    rf"\b(?:(?:without|excluding) (?:the (?:{ORDINALS}|last|worst|outlier)|\w+ #|@\d+)"
    r"|(?:for|on|over) the (?:first|last|other) #)[^#§]*§"
)
MULTIPLE = r"\b(?:twice|double|half|triple|# times) (?:the|our|that) [\w ]{1,30} (?:is|was) §"
OTHER_AVERAGE = (
    rf"\b(?:average|typical) (?!{_MISS}|{_GUESS}|squar|abs|signed|size|distance|loss|penalty|cost"
    r"|score|over|under|short|item|one|here|now)[a-z]+ (?:is|was) §"
)
MARGIN = r"§ (?:\w+ )?(?:higher|lower|more|less|bigger|smaller|larger|greater|better|worse)\b"
QUALIFIED = (  # "twice the MAE is", "the RMSE is § higher"
    r"\b(?:twice|double[ds]?|half|triple[ds]?|between|possible|when(?:ever)?|without|ideal\w*"
    r"|(?:lowest|highest|minimum|maximum) (?:mse|rmse|mae|loss))\b[^#§]*§"
    f"|{MARGIN}"
)
PART = r"\b(?:other|those|combined|remaining|some)\b"
SUPPOSING = (
    r"\b(?:suppose|imagine|pretend|assume|what if|what happens if|let's say)\b"
    r"|, say,|^(?:say|had|were)\b"
)
MAYBE = (
    r"\b(?:would|might|could|will|should|wouldn't)\b|'d\b|'ll\b|\bif\b(?! (?:we|you|i) "
    r"(?:\w+ ){0,2}?(?:add|sum|total|square|divide|average|take|subtract|ignore))"
)
ELSEWHERE = (
    r"\b(?:another|other|different|second|rival|better|worse|perfect|old|new|previous|earlier"
    r"|\w+'s) (?:model|table|data)|\b(?:baseline|validation|held-out|test set|goal|claims?"
    r"|model [b-z]|target of|(?:last|next) (?:year|month|week|time)|homework|wants?|threshold|limit"
    r"|tolerance|margin|policy|contract|standard|advertis\w+|median|competit\w+|rival|benchmark"
    r"|require\w*|for comparison|simply|laz\w+|naive)\b"
)
MOVING = (
    r"\b(?:f[ae]ll\w*|drop\w*|down|shr[ia]nk\w*|s[ia]nk\w*|declin\w+|decreas\w+|improv\w+|rises?"
    r"|rose|climb\w*|jump\w*|lower\w*|reduc\w+|(?:re)?train\w*|epochs?|later|eventually|updates?)\b"
)
LEVEL = (  # "falls to §, and"
    r"(?:\b(?:to|at|then|is|was|loss of|mse of|reach\w*|hits?|now|it's)|#,|#,? and)(?: just| only)?"
    rf" §(?:[.,;:!?]|$| (?:{GLUE}|after|before)\b)"
)
LATER_COLUMNS = r"\b(?:columns?|in the table|later predictions)\b"
