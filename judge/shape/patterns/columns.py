"""What a plan has for a pattern to work on."""

from itertools import pairwise

from judge.shape.expressions import names_in
from judge.shape.layout import ITERATION, KIND, PLACE
from judge.shape.planning.counts import edge_ends
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import Step
from judge.shape.rules.base import Shape
from judge.shape.rules.comparisons import comparisons_of


def value_steps(plan: Plan) -> list[Step]:
    """The numbers that count nothing, and are no ends of a stated graph's edges."""
    ends = edge_ends(plan.shape)
    steps = (step for step in plan.steps.values() if step.name not in {KIND, *ends})
    return [step for step in steps if not (step.is_count or step.type.letters or step.type.options)]


def columns(plan: Plan) -> list[Step]:
    return [step for step in value_steps(plan) if step.place and step.place.column_size is not None]


def columns_with_ties(plan: Plan) -> list[Step]:
    return [step for step in columns(plan) if not step.forbids_ties]


def is_parent(step: Step) -> bool:
    """A list in which each value is below its place gives each vertex a parent."""
    return any({ITERATION, PLACE} & names_in(high) for high in step.highs)


def has_tree(plan: Plan) -> bool:
    return any(map(is_parent, columns(plan))) or bool(edge_ends(plan.shape) or free_ends(plan))


def free_ends(plan: Plan) -> dict[str, str]:
    """Columns that could be edges though no rule says so: "from" and "to", or a lone "next"."""
    shape = plan.shape
    ends: dict[str, str] = {}
    bounds = {
        step.name: next(filter(shape.scopes.is_single, _names_above(step.name, shape)), "")
        for step in columns(plan)
    }
    bounded = [step for step in columns(plan) if step.place and bounds[step.name]]
    for u, v in pairwise(bounded):
        is_pair = u.place and v.place and u.place.column_size == v.place.column_size
        if is_pair and bounds[u.name] == bounds[v.name] and u.name not in ends:
            ends |= {u.name: "from", v.name: "to"}
    for step in bounded:
        if step.place and step.place.column_size == bounds[step.name] and not step.direction:
            ends.setdefault(step.name, "next")
    return ends


def _names_above(name: str, shape: Shape) -> list[str]:
    """Those that bound it, directly or through another: n, for u in `u < v <= n`."""
    found = [name]
    for lower in found:
        for rule in comparisons_of(shape):
            if rule.left == lower and "<" in rule.sign:
                found += sorted(names_in(rule.right).difference(found))
    return found[1:]
