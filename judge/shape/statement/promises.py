"""Which sentences promise something about the input that no rule stands for."""

import re

from judge.shape.statement.alphabets import PLACES
from judge.shape.statement.marking import NAME, QUOTED
from judge.shape.statement.sentence import Sentence

GUARANTEE = re.compile(
    r"(?i)(?<!not )(?<!no )guarantee|(?:may|can) (?:safely )?assume"
    r"|\bit is (?:assured|ensured)|additional constraint"
    r"|(?:input|tests?|data) (?:is|are|will be) (?:generated|such that|chosen)"
    r"|there (?:is|will) always"
)
PROVED = re.compile(r"(?i)under (?:the|these) .{0,20}constraints|can be (?:shown|proved|proven)")
# "All values are integers", "|S| is the length of S", "No constraints"
SAYS_NOTHING = re.compile(
    r"(?i)(?:are|is|be)(?: all| given as)? (?:an? )?"
    r"(?:integers?|(?:whole|real) numbers?|strings?)\W*$"
    r"|denotes? the|is the length|^\W*(?:no|none|n/a)(?: constraints?)?\W*$|^[^a-z]*$"
    r"|time limit|memory limit"
)
# Words that narrow the input wherever they stand.
NARROWING = re.compile(
    r"(?i)[<>]|!=|\b(?:distinct|unique|no two|twice|sorted|(?:in|de)creasing|(?:a|de)scending"
    r"|permutation|exactly once|at (?:most|least)|exceed|never|only if|leading zero|divisible"
    r"|multiple of|palindrom\w+|convex|collinear|overlap|intersect|balanced|acyclic|bipartite"
    r"|(?:is|are) (?:even|odd|connected)|coprime|powers? of|perfect square|disjoint|forest"
    r"|(?:counter-?|anti-?)?clockwise|chronological|lexicographic\w* order|reachable|exists|border"
    r"|none of|not (?:all|one of)|exactly one|once|(?:adds? up|sums?) to|same holds"
    r"|there is an? (?:solution|path|route|way)"
    r"|there (?:is|are) (?:exactly|precisely|no)"
    r"|terminated by the|no \w+ (?:is|will|has|begins)|(?:will|does|do) not)\b"
)
# In a promise, these are a second one.
MORE = re.compile(r"(?i)\b(?:exists?|valid(?! @)|possible|answer|solution|unless|except|but not)\b")
# All that may be left of a constraint once its rules are read. Any other word may say more.
FILLER = frozenset(
    """a all also always an and any are as at be between both by can do does each either every for
    from given guaranteed has have here holds if in included inclusive input is it its lying must
    of on one only or other over such that the their them then there these they this to two used
    valid we when where which will with
    array arrays case cases cell cells cities city coordinates edge edges element elements event
    events file format graph grid integer integers kind list node nodes number numbers operation
    operations pair pairs point points queries query range road roads same sequence sequences test
    testcases tests type value values vertex vertices first second third fourth undirected directed
    deque multiset pile queue set stack
    alphabet alphabetic alphabets ascii binary capital character characters composed consist
    consisting consists contain containing contains decimal digit digits empty english formed hex
    latin length lengths letter letters lower lowercase made most name names non places real
    represent representing small so space string strings up upper uppercase word words""".split()
)
AT_AN_END = re.compile(r"\b(?:first|last) (?:char|letter|digit|element)")
REMARK = r"—| - |--|\b(?:denot|represent|indicat|meaning|which is)"
PERMISSION = re.compile(
    r"(?i)\b(?:possible that|are possible|may|might|can|need not|not necessarily|not guaranteed)\b"
)
REACHING = re.compile(r"\b(?:can|possible to) (?:be [a-z]+ed|reach|go|get|travel|move)\b")


def is_promise(text: str) -> bool:
    return bool(GUARANTEE.search(text)) and not PROVED.search(text)


def is_unread(sentence: Sentence, is_constraint: bool, has_rules: bool) -> bool:
    """To be asked once its rules have been read. `has_rules` counts a type as one."""
    text, rest = sentence.text, PLACES.sub("", re.sub(r"at most (?=\w+ d)", "", sentence.rest))
    if has_rules:  # The formula says the same as the words before it.
        rest = re.split(r"in other words|that is,|i\.e\.|formally", rest)[-1]
    if sentence.is_partly_unread:
        return True
    is_permission = PERMISSION.search(text) and not (is_constraint and REACHING.search(text))
    if is_permission and not (is_promise(text) or re.search("[<>]", rest)):
        return False
    if not (is_constraint or is_promise(text)):
        told = re.split(REMARK, rest)[0]
        return bool(NARROWING.search(told)) or ("always" in told and not has_rules)
    if has_rules:
        words = re.findall("[a-z]{2,}", re.sub(f"{NAME}|{QUOTED.pattern}", " ", rest).lower())
        says_more = is_constraint and bool(set(words) - FILLER or AT_AN_END.search(rest))
        return says_more or bool(NARROWING.search(rest) or MORE.search(rest))
    return bool(re.search("[<>=]", rest)) or not SAYS_NOTHING.search(re.sub(NAME, "", text))
