"""The reasons to think that a shape's inputs may be illegal, or narrower than the real ones."""

from judge.shape.expressions import Number
from judge.shape.notation.writing import rule_lines
from judge.shape.rules.base import Origin, Rule, Shape
from judge.shape.rules.comparisons import Comparison


def doubts_of(shape: Shape) -> list[str]:
    """Each is one short line, and those of a kind are one."""
    doubts = [f'The inputs may break "{text.rstrip(".")}"' for text in shape.unused]
    doubts += shape.unsure
    seen = [rule for rule in shape.rules if rule.origin is Origin.SEEN]
    if names := dict.fromkeys(filter(None, map(_ranged, seen))):
        doubts.append(f"No range was found for {', '.join(names)}, so that of the samples is used")
    if lines := rule_lines(rule for rule in seen if not _ranged(rule)):
        doubts.append(f"Only the samples suggest `{'`, `'.join(lines)}`")
    return doubts


def _ranged(rule: Rule) -> str:
    """The name that it bounds by a number, if that is what it does."""
    if type(rule) is Comparison and not rule.guards and "<" in rule.sign:
        if isinstance(rule.left, str) and isinstance(rule.right, Number):
            return rule.left
        if isinstance(rule.right, str) and isinstance(rule.left, Number):
            return rule.right
    return ""
