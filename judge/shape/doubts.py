"""The reasons to think that a shape's inputs may be illegal, or narrower than the real ones."""

from judge.shape.expressions import Number, show
from judge.shape.notation.writing import rule_lines
from judge.shape.rules.base import Origin, Rule, Shape
from judge.shape.rules.comparisons import Comparison


def doubts_of(shape: Shape) -> list[str]:
    doubts = [
        f'The statement says "{text.rstrip(".")}", which the inputs may break; '
        "if it matters, say it in shape.txt or write gen.py."
        for text in shape.unused
    ]
    doubts += [f"{text}; check shape.txt (`judge shape` writes it)." for text in shape.unsure]
    ranges: dict[str, list[Rule]] = {}
    others = []
    for rule in shape.rules:
        if rule.origin is not Origin.SEEN:
            continue
        if name := _ranged(rule):
            ranges.setdefault(name, []).append(rule)
        else:
            others.append(rule)
    for name, rules in ranges.items():
        doubts.append(_of_range(name, rules))
    for line in rule_lines(others):
        doubts.append(
            f"`{line}` is only seen in the stored inputs; "
            "in shape.txt, keep that line if it is promised, or correct it."
        )
    return doubts


def _ranged(rule: Rule) -> str:
    """The name that it bounds by a number, if that is what it does."""
    if type(rule) is Comparison and not rule.guards and "<" in rule.sign:
        if isinstance(rule.left, str) and isinstance(rule.right, Number):
            return rule.left
        if isinstance(rule.right, str) and isinstance(rule.left, Number):
            return rule.right
    return ""


def _of_range(name: str, rules: list[Rule]) -> str:
    bounds = [rule for rule in rules if isinstance(rule, Comparison)]
    low = next((show(rule.left) for rule in bounds if rule.right == name), "1")
    return (
        f"No stated range was found for {name}, so the stored inputs' "
        f"`{', '.join(rule_lines(rules))}` is used; "
        f"a line such as `{low} <= {name} <= 1e5` in shape.txt would settle it."
    )
