"""The notation of shape.txt: text in, a `Shape` out, and a layout back to text."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, product

from judge.model import suggestion
from judge.shape.expressions import COMPARISONS, Expr, Op, names_in, owner, show
from judge.shape.model import (
    LOWER_CASE,
    RESERVED,
    Field,
    Form,
    Layout,
    Line,
    Repeat,
    Rule,
    Shape,
    ShapeError,
    Type,
    fields_in,
)
from judge.shape.scopes import Scopes
from judge.shape.tokens import DEEPEST, FUNCTIONS, Tokens

UNUSED = "# Not used: "  # A guess lists so the constraints that it could not read.
MOST_LINES = 500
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
KEYWORDS = ("repeat", "until", "end", "if", "in")


def parse(text: str) -> Shape:
    numbered = [
        (n, line) for n, line in enumerate(text.expandtabs(4).split("\n"), 1) if line.strip()
    ]
    if len(numbered) > MOST_LINES:
        raise ShapeError(0, f"it has over {MOST_LINES} lines")
    lines = [(len(line) - len(line.lstrip()), Tokens(n, line)) for n, line in numbered]
    lines = [(indent, tokens) for indent, tokens in lines if tokens.words]
    rule_lines = [tokens for _, tokens in lines if _is_rule(tokens.words)]
    reader = LayoutReader([line for line in lines if line[1] not in rule_lines])
    if not reader.lines:
        raise ShapeError(0, "it has no layout; start with the names on the input's first line")
    layout = reader.block(reader.lines[0][0], set())
    if reader.lines:
        raise reader.lines[0][1].error("this line's indentation matches no line above it")
    return with_rules(layout, rule_lines, text)


def with_rules(layout: Layout, lines: list[Tokens], text: str = "") -> Shape:
    reader = RuleReader(layout)
    rules = [rule for tokens in lines for rule in reader.read(tokens)]
    for rule in rules:
        reader.check_types(rule)
    return Shape(layout, reader.types, tuple(rules), text)


def _is_rule(words: list[str]) -> bool:
    if words[0] == "repeat":
        return False
    return words[1:2] == ["("] or not {*COMPARISONS, "in", "if"}.isdisjoint(words)


class LayoutReader:
    def __init__(self, lines: list[tuple[int, Tokens]]) -> None:
        self.lines = lines  # Those not yet read, with their indentation.
        self.taken: set[str] = set()
        self.depth = 0

    def block(self, indent: int, known: set[str]) -> Layout:
        """`known` are the single numbers read so far, which a size may use."""
        items: list[Line | Repeat] = []
        while self.lines and self.lines[0][0] == indent:
            if items and isinstance(items[-1], Repeat) and items[-1].until == ():
                raise self.lines[0][1].error("nothing can follow the end of the input")
            items.append(self._item(indent, self.lines.pop(0)[1], known))
        return tuple(items)

    def _item(self, indent: int, tokens: Tokens, known: set[str]) -> Line | Repeat:
        if not tokens.take("repeat"):
            return self._line(tokens, known)
        self.depth += 1
        if self.depth > DEEPEST // 4:
            raise tokens.error("this is nested too deeply")
        until: list[str] | None = None
        times: Expr = f"the repeats of line {tokens.number}"
        if not tokens.take("until"):
            times = self._size(tokens, known)
        elif tokens.take("end"):
            until = []
        else:
            until = []
            while not until or tokens.next not in (":", ""):
                until.append(tokens.literal())
        tokens.require(":")
        inner = known | {"i"}
        if tokens.next:
            body: Layout = (self._item(indent, tokens, inner),)
        elif self.lines and self.lines[0][0] > indent:
            body = self.block(self.lines[0][0], inner)
        else:
            raise tokens.error("nothing is repeated; put it after the colon, or indented below")
        self.depth -= 1
        return Repeat(times, body, None if until is None else tuple(until))

    def _line(self, tokens: Tokens, known: set[str]) -> Line:
        forms = [self._form(tokens, set(known))]
        while tokens.take("|"):
            forms.append(self._form(tokens, set(known)))
        line = Line(tuple(forms))
        starts = {form[0] for form in forms if isinstance(form[0], str)}
        if len(forms) > 1 and len(starts) < len(forms):
            raise tokens.error("each form of a line must start with a number or word of its own")
        self.taken.update(field.name for field in line.fields())
        known.update(
            field.name for field in line.fields() if field.size is None and len(forms) == 1
        )
        return line

    def _form(self, tokens: Tokens, known: set[str]) -> Form:
        parts: list[Field | str] = []
        while not parts or tokens.next not in ("|", ""):
            if not tokens.next.isidentifier():
                parts.append(tokens.literal())
                continue
            name, size = tokens.name(), None
            if name in (*RESERVED, *KEYWORDS, *FUNCTIONS):
                raise tokens.error(f"'{name}' has a meaning of its own here; choose another name")
            if name in self.taken or any(isinstance(p, Field) and p.name == name for p in parts):
                raise tokens.error(f"the name {name} is used twice")
            if tokens.take("["):
                size = self._size(tokens, known)
                tokens.require("]")
            else:
                known.add(name)
            parts.append(Field(name, size))
        return tuple(parts)

    def _size(self, tokens: Tokens, known: set[str]) -> Expr:
        size = tokens.expression()
        for name in names_in(size):
            if owner(name) not in known:
                raise tokens.error(f"{name} is not a single value that is read before this")
        return size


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


def quoted(text: str) -> str:
    return f"'{text}'" if '"' in text else f'"{text}"'


def layout_lines(layout: Layout) -> Iterator[str]:
    def written(part: Field | str) -> str:
        if isinstance(part, str):
            return part if re.fullmatch(r"-?[0-9]+", part) else quoted(part)
        return part.name if part.size is None else f"{part.name}[{show(part.size)}]"

    for item in layout:
        if isinstance(item, Line):
            yield " | ".join(" ".join(map(written, form)) for form in item.forms)
            continue
        closing = " ".join(map(written, item.until or ())) or "end"
        head = f"repeat {show(item.times)}:" if item.until is None else f"repeat until {closing}:"
        body = list(layout_lines(item.body))
        yield from [f"{head} {body[0]}"] if len(body) == 1 else [head, *(f"    {b}" for b in body)]
