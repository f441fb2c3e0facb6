"""Read the rules of shape.txt."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, product

from judge.model import suggestion
from judge.shape.expressions import COMPARISONS, Expr, Op, names_in, owner, show
from judge.shape.model import LOWER_CASE, RESERVED, Layout, Rule, ShapeError, Type, fields_in
from judge.shape.scopes import Scopes
from judge.shape.tokens import FUNCTIONS, Tokens

MOST_DECIMALS = 9
# Each rule about a whole column, with the fewest and the most names that it takes.
GROUPS = {
    "distinct": (1, 8),
    "all_distinct": (2, 8),
    "sorted": (1, 1),
    "increasing": (1, 1),
    "permutation": (1, 1),
    "distinct_letters": (1, 1),
    "tree": (2, 2),
    "simple": (2, 2),
    "connected": (2, 2),
}
CALLS = (*GROUPS, "letters", "once", "decimals", "prime", "some")


class RuleReader:
    def __init__(self, layout: Layout) -> None:
        self.scopes = Scopes(layout)
        self.types = {field.name: Type() for field in fields_in(layout)}
        for size in self.scopes.sizes:
            self._note_strings(size)

    def read(self, tokens: Tokens) -> list[Rule]:
        blank = Rule(tokens.number, tokens.text)
        if tokens.words[1:2] == ["("] and tokens.next not in (*FUNCTIONS, "if"):
            rules = list(self._call(tokens, blank))
        else:
            rules = [blank._replace(condition=each) for each in self._conditions(tokens)]
        tokens.require("")
        for rule in rules:
            for name in rule.names:
                self._require_field(tokens, name)
            self._note_strings(rule.condition)
            if problem := self.scopes.objection(rule):
                raise tokens.error(problem)
        return rules

    def check_types(self, rule: Rule) -> None:
        """Only once all the lines are read is it known which fields hold text."""
        texts = {name for name, its in self.types.items() if its.letters}
        words = {name for name, its in self.types.items() if str in map(type, its.options)}
        may_be_text = rule.group in ("distinct", "once", "distinct_letters")
        numbers = names_in(rule.condition).union(() if may_be_text else rule.fields)
        for name in numbers.union(*map(names_in, self.scopes.sizes)) & (texts | words):
            raise ShapeError(rule.line, f"{name} is text, not a number; did you mean len({name})?")

    def _require_field(self, tokens: Tokens, name: str) -> None:
        if owner(name) not in self.types and name not in RESERVED:
            raise tokens.error(f"{owner(name)} is not in the layout{suggestion(name, self.types)}")

    def _note_strings(self, expr: Expr) -> None:
        for name in names_in(expr):
            if name != owner(name) and not self.types.get(owner(name), LOWER_CASE).letters:
                self.types[owner(name)] = LOWER_CASE

    def _conditions(self, tokens: Tokens) -> list[Expr]:
        if tokens.take("if"):
            guards = self._comparisons(tokens, tokens.expressions())
            tokens.require(":")
            conditions = self._comparisons(tokens, tokens.expressions())
            for guard in guards:
                conditions = [Op("if", (guard, condition, 1)) for condition in conditions]
            return conditions
        left = tokens.expressions()
        if not tokens.take("in"):
            return self._comparisons(tokens, left)
        tokens.require("{")
        options: list[int | str] = []
        while not options or tokens.take(","):
            options.append(tokens.quoted() if tokens.has_quote_next else int(tokens.literal()))
        tokens.require("}")
        if str in map(type, options):
            options = [*map(str, options)]
        for name in left:
            self._set_type(tokens, show(name), Type(options=tuple(dict.fromkeys(options))))
        return []

    def _comparisons(self, tokens: Tokens, left: list[Expr]) -> list[Expr]:
        signs, terms = [], [left]
        while sign := tokens.take(*COMPARISONS):
            signs.append(sign)
            terms.append(tokens.expressions())
        if not signs:
            raise tokens.expected("a comparison, such as <=")
        return [
            Op(sign, pair)
            for sign, sides in zip(signs, pairwise(terms), strict=True)
            for pair in product(*sides)
        ]

    def _set_type(self, tokens: Tokens, name: str, its_type: Type) -> None:
        if name not in self.types:
            raise tokens.error(f"{name} is not in the layout{suggestion(name, self.types)}")
        self.types[name] = its_type

    def _call(self, tokens: Tokens, blank: Rule) -> Iterator[Rule]:
        if (call := tokens.take()) not in CALLS:
            advice = suggestion(call, CALLS) or f"; the rules are {', '.join(CALLS)}"
            raise tokens.error(f"there is no rule '{call}'{advice}")
        tokens.require("(")
        names = [tokens.name()]
        while call in GROUPS and tokens.take(","):
            names.append(tokens.name())
        if call in GROUPS:
            yield from self._group(tokens, blank._replace(group=call, fields=tuple(names)))
        elif call == "prime":
            yield blank._replace(condition=Op("prime", (names[0],)))
        elif call == "some":
            tokens.require("=")
            wanted = Op("=", (names[0], tokens.expression()))
            yield blank._replace(group=call, fields=(names[0],), condition=wanted)
        else:
            tokens.require(",")
            yield from self._text_rule(tokens, blank._replace(group=call, fields=(names[0],)))
        tokens.require(")")

    def _group(self, tokens: Tokens, rule: Rule) -> Iterator[Rule]:
        fewest, most = GROUPS[rule.group]
        if not fewest <= len(set(rule.fields)) == len(rule.fields) <= most:
            raise tokens.error(f"{rule.group} takes {fewest}{' or more' * (most > fewest)} names")
        are_single = all(map(self.scopes.is_single, rule.fields))
        if rule.group in ("distinct", "all_distinct") and are_single and len(rule.fields) > 1:
            for pair in combinations(rule.fields, 2):
                yield rule._replace(group="", fields=(), condition=Op("!=", pair))
            return
        if rule.group == "distinct_letters":
            self._note_strings(f"len({rule.fields[0]})")
        yield rule

    def _text_rule(self, tokens: Tokens, rule: Rule) -> Iterator[Rule]:
        (name,) = rule.fields
        if rule.group == "decimals":
            if (places := tokens.expression()) not in range(1, MOST_DECIMALS + 1):
                raise tokens.error(f"the number of decimals must be from 1 to {MOST_DECIMALS}")
            assert isinstance(places, int)
            self._set_type(tokens, name, Type(decimals=places))
        elif rule.group == "letters":
            self._set_type(tokens, name, Type(letters=expand_letters(tokens.quoted())))
        else:
            self._note_strings(f"len({name})")
            yield rule._replace(letters=tokens.quoted())


def expand_letters(text: str) -> str:
    """a-c is abc. A dash anywhere else stands for itself."""

    def run(match: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(match[0][0]), ord(match[0][2]) + 1))) or match[0]

    return "".join(dict.fromkeys(re.sub(r"[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]", run, text)))
