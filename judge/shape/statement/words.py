"""The classes of words and phrases that the table of a statement's clauses is written in."""

from judge.prose.patterns import Classes
from judge.prose.tokens import Token
from judge.prose.words import COMMON, DENIALS
from judge.shape.statement.alphabets import ALPHABETIC, CALLED, literal
from judge.shape.statement.unnamed import UNNAMED

# Even in a remark on what a value stands for, these restrict the input.
STRONG = frozenset(
    """increasing decreasing ascending descending non-decreasing non-increasing nondecreasing
    nonincreasing sorted exceed exceeds exceeding guaranteed permutation inclusive clockwise
    counter-clockwise counterclockwise anti-clockwise chronological""".split()
)
# A clause with one of these does more than name or lay out the input.
LOADED = (
    STRONG
    | DENIALS
    | frozenset(
        """< > <= >= != distinct different unique twice once most least than exactly always only
        except
    unless even odd prime coprime divisible multiples positive negative non-negative nonnegative
    non-zero nonzero adjacent consecutive neighbouring neighboring palindrome palindromes convex
    collinear overlap intersect balanced acyclic bipartite connected disjoint forest tree simple
    reachable exists exist border symmetric equal same identical sum sums leading lexicographic
    lexicographical alphabetical increase increases decrease decreases repeated duplicate duplicates
    power powers perfect valid correct regular possible impossible must closed surrounded""".split()
    )
)
FUNCTION_WORDS = frozenset(
    """is are be been being was were will shall must should may can might do does has have having
    contains contain containing consists consist consisting composed form forms lies lie ranges fit
    fits add adds use uses divides appears appear occurs occur and or but if when then that which
    where such of in on
    to from between at with by for as up over across among either there length lengths long more
    less
    greater smaller larger longer shorter fewer above below under first last binary lowercase
    uppercase""".split()
)


def _is_noun(token: Token) -> bool:
    is_word = not token.kind and token.word[0].isalpha()
    return is_word and token.word not in LOADED and token.word not in FUNCTION_WORDS


def _is_in_remark(token: Token) -> bool:
    return token.kind != "CHAIN" and token.word not in STRONG and token.word not in ",;:()<=>="


CLASSES: Classes = {
    **COMMON,
    "NAME": lambda token: token.kind == "NAME",
    "UNNAMED": lambda token: token.word.startswith(f"@{UNNAMED}"),
    "FORMULA": lambda token: token.kind == "FORMULA",
    "CHAIN": lambda token: token.kind == "CHAIN",
    "NOUN": _is_noun,  # Or an article, or any adjective that restricts nothing.
    "LITERAL": lambda token: literal(token) and token.word not in (",", ":", ";"),
    "PHRASE": _is_in_remark,
    "PLAIN": lambda token: token.kind != "CHAIN" and token.word not in LOADED | {",", ";"},
    "UNWEIGHED": lambda token: token.kind != "CHAIN",
    "CALLED": lambda token: (
        not token.kind and token.word in {*CALLED, *ALPHABETIC, "letters", "letter"}
    ),
    # What is spoken of.
    "NAMES": "NAME ([','] [and] ('...' | NAME))* | FORMULA",
    "AMOUNT": "NUMBER | NAME | FORMULA | [the] (length | size) of NOUN* NAME",
    "THING": """NOUN+ [(NAME | NUMBER | such) NOUN+] [NAMES] | NAMES
        | (NAME | NUMBER) NOUN+ [NAMES]""",
    "MEASURE": """[the | their | its] (sums? | total | combined | product | lengths?
        | absolute values?
        | total length)""",
    "TESTS": "(over | across | among | in | for | of | per) NOUN* [NAME | one] NOUN+",
    "THINGS": """[both] (MEASURE [of])* THING ((of | in | on | and
        | ',') [MEASURE of] THING)* [TESTS+]
        | MEASURE+ [TESTS] | [each | every] one of THING""",
    "SUBJECT": "[subject=THINGS | [subject=(each | all | both) of] which | that]",
    "IS": "[all | both | each] (BE | being | MODAL* (lies? | ranges? | falls? | vary | varies))",
    "HAS": """MODAL* [only] (has | have | having | contains? | containing | consists? [only] of
        | with
        | of | uses?
        | consisting [only] of | [BE] (composed | made | formed) [up] [only] (of | from))""",
    "NUMERIC": """[a | an | a pair of] [whole | real | natural | decimal | floating-point
        | floating point]
        (integers? | numbers? | values? | reals?) [numbers? | values?]""",
    "STRING": "[a | an] (strings? | words? | sequences? | arrays? | lists? | integers?)",
    "LETTERS": "characters? | letters? | digits? | symbols? | chars?",
    # Ranges.
    "ENDS": """[','] ['('] [both | ends] (inclusive | inclusively | included | exclusive=exclusive)
        [')']""",
    "UP_TO": "and | to | through | '...' | '-' | ',' '...' ','",
    "RANGE": """(between | from | ranging (from | between) | (in | within) [the] RANGE_WORD)
          low=AMOUNT [ENDS] UP_TO high=AMOUNT [ENDS]
        | [in | within | from | '∈'] [the] [RANGE_WORD] '[' low=AMOUNT (',' | ';'
        | '...') high=AMOUNT
          (']' | open=')') [RANGE_WORD] [ENDS]
        | low=NUMBER (to | '...' | '-') high=AMOUNT [ENDS]
        | [AT_LEAST low=AMOUNT [','] (and | but)] (AT_MOST high=AMOUNT | BELOW under=AMOUNT)
        | AT_MOST high=AMOUNT [','] (and | but) AT_LEAST low=AMOUNT
        | AT_LEAST low=AMOUNT | ABOVE over=AMOUNT | low=AMOUNT or MORE | high=AMOUNT or LESS""",
    "RANGE_WORD": "[inclusive | closed] (range | interval) [of | from | between]",
    "SIZE": "RANGE | [exactly | equal to] exact=AMOUNT",
    "ABSOLUTELY": "absolute=((in | by) [their | its] (absolute values? | magnitude))",
    "UNIT": """seconds | minutes | hours | days | years | meters | metres | kilometers | kilometres
        | centimeters | centimetres | millimeters | grams | kilograms | kg | km | cm | mm | liters
        | litres | dollars | cents | yen | units | degrees | percent""",
    # Letters.
    "CLASS": "[the | a | an] CALLED+ [case] [CALLED+] [LETTERS | marks?]",
    "ITEM": """(CLASS | [[the] LETTERS [':']] LITERAL [s | (to | through | '-' | '...') LITERAL]
        | CLASS [':' | '('] [from | between] LITERAL [UP_TO LITERAL] [')'] | QUOTED+
        | [LETTERS] in the range LITERAL '-' LITERAL)
        ['(' (NOUN | LITERAL | CALLED | ',' | or | and | to)+ ')']""",
    "ITEMS": """ITEM [(([','] (and | or | of) | ',' | ',' '...' ',') ITEM)+ [LETTERS]]
        | (QUOTED | LITERAL ('-' | '...') LITERAL) LETTERS
        | ('⟨' | '{') ITEMS ('⟩' | '}')""",
    "CHOICE": """in the range LITERAL '-' LITERAL | CLASS [[','] (and | or) ITEMS]
        | ITEM ([','] (or | and) | ',') ITEMS | QUOTED
        | ('⟨' | '{' | '[') ITEMS ('⟩' | '}' | ']')""",
    "EDGE": "[NOUN] (edges? | roads? | links? | paths? | routes? | flights? | bridges? | NOUN)",
    "QUERY": "[each | every | a | an | the | all | any] [ORDINAL] NOUN+",
    "ORDINAL": "first | second | third | fourth | fifth | last",
    "KIND": """[the] (ORDINAL [(or | and) ORDINAL] (types? | kinds? | formats? | forms?)
        | (types? | kinds?) ['='] LITERAL [(or | and | ',') LITERAL])""",
    "NO": """there (BE | exists?) no | SUBJECT (HAS (no | neither) | [do | does
        | MODAL] not HAS [any])
        | without [any] | no""",
    "LOOPS": "self-loops? | loops? | self loops?",
    "PARALLELS": """(multiple | parallel | duplicate | repeated | multi) NOUN
        | multi-edges | multiedges""",
    "APPEARS": "MODAL* (appears? | occurs? | [BE] NOUN | BE given) [TESTS]",
    "REMARK": """'—' | '--' | '-' | denoting | representing | indicating | describing | meaning
        | giving | specifying | [that | which | NAMES] (denotes? | represents? | indicates? | means?
        | describes? | specifies)""",
}
