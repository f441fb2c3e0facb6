"""The classes of words that every table has a use for."""

from judge.prose.patterns import Classes

BREAKS = frozenset(", ; : ( ) — -- if when unless otherwise but then where while".split())
DENIALS = frozenset("not no never neither nor without none".split())

COMMON: Classes = {
    "NUMBER": lambda token: token.kind == "NUMBER",
    "QUOTED": lambda token: token.kind == "QUOTED",
    "ANY": lambda token: True,
    "WORD": lambda token: token.word not in BREAKS,  # It stays within a clause.
    "MODAL": "will | would | shall | should | must | always | also",
    "MAY": "may | can | could | might | BE (allowed | free) to",
    "BE": "is | are | MODAL+ be | (has | have) to be | BE_PLAIN guaranteed to be",
    "BE_PLAIN": "is | are",
    "NOT": "not | never",
    "MORE": "more | greater | larger | bigger | longer | higher",
    "LESS": "less | smaller | fewer | shorter | lower",
    "AT_MOST": """'<=' | at most | up to | [a] maximum [of] | bounded [above] by
        | (no | NOT) [be] (MORE than | above | over) | LESS [than] or equal [to]
        | equal [to] or LESS than
        | BE_PLAIN guaranteed (not to | to not) exceed
        | [do | does | MODAL] NOT (exceeds? | exceeding | surpass)""",
    "AT_LEAST": """'>=' | at least | [a] minimum [of] | (no | NOT) [be] (LESS than | below)
        | MORE [than] or equal [to] | equal [to] or MORE than""",
    "BELOW": "'<' | [strictly] (LESS than | below | under)",
    "ABOVE": "'>' | [strictly] (MORE than | above | over)",
}
