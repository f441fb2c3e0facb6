"""Write a shape as shape.txt."""

from collections.abc import Iterable, Iterator

from judge.shape.expressions import show
from judge.shape.layout import Field, Layout, Line
from judge.shape.notation import SEEN_HEADING, UNSURE, UNUSED
from judge.shape.rules.base import Origin, Rule, Shape
from judge.shape.rules.comparisons import Comparison
from judge.shape.tokens import literal


def text_of(shape: Shape) -> str:
    if shape.source:
        return shape.source
    seen = rule_lines(rule for rule in shape.rules if rule.origin is Origin.SEEN)
    parts = [
        list(layout_lines(shape.layout)),
        rule_lines(rule for rule in shape.rules if rule.origin is not Origin.SEEN),
    ]
    if seen:
        parts.append([f"{SEEN_HEADING}. Move a line out of this block to vouch for it.", *seen])
    if notes := [UNUSED + each for each in shape.unused] + [UNSURE + each for each in shape.unsure]:
        parts.append([*notes, "# Delete such a line once you have dealt with it."])
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def layout_lines(layout: Layout) -> Iterator[str]:
    for item in layout:
        if isinstance(item, Line):
            gap = " ~ " if item.is_interleaved else " "
            yield " | ".join(gap.join(map(_part, form)) for form in item.forms)
            continue
        closing = " ".join(map(literal, item.until or ())) or "end"
        head = f"repeat {show(item.times)}:" if item.until is None else f"repeat until {closing}:"
        body = list(layout_lines(item.body))
        if len(body) == 1:
            yield f"{head} {body[0]}"
        else:
            yield head
            yield from (f"    {line}" for line in body)


def _part(part: Field | str) -> str:
    if isinstance(part, str):
        return literal(part)
    return part.name if part.size is None else f"{part.name}[{show(part.size)}]"


def rule_lines(rules: Iterable[Rule]) -> list[str]:
    """Comparisons that go on from one another share a line, as in `1 <= k <= n <= 2e5`."""
    lines: list[list[Rule]] = []
    for rule in rules:
        if before := next((line for line in lines if _goes_on(line[-1], rule)), None):
            before.append(rule)
        elif after := next((line for line in lines if _goes_on(rule, line[0])), None):
            after.insert(0, rule)
        else:
            lines.append([rule])
    return [str(first) + "".join(map(_continuation, rest)) for first, *rest in lines]


def _goes_on(first: Rule, second: Rule) -> bool:
    return (
        type(first) is Comparison
        and type(second) is Comparison
        and isinstance(first.right, str)
        and (first.right, first.guards) == (second.left, second.guards)
        and first.sign[0] == second.sign[0] == "<"
    )


def _continuation(rule: Rule) -> str:
    assert isinstance(rule, Comparison)
    return f" {rule.sign} {show(rule.right)}"
