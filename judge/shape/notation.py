"""The notation of shape.txt: text in, a `Shape` out, and a layout back to text."""

import re
from collections.abc import Iterator

from judge.shape.expressions import COMPARISONS, Expr, names_in, owner, show
from judge.shape.model import RESERVED, Field, Form, Layout, Line, Repeat, Shape, ShapeError
from judge.shape.rules import RuleReader
from judge.shape.tokens import DEEPEST, FUNCTIONS, Tokens

UNUSED = "# Not used: "  # A guess lists so the constraints that it could not read.
MOST_LINES = 500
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
