"""Which values of a shape are counts, and which of those counts its tests."""

from judge.shape.expressions import Op, length_of, names_in, owner, signs_in
from judge.shape.model import LAP, PLACE, Repeat, Rule, Shape, sizes_in
from judge.shape.scopes import Scopes, edge_ends


def find_counts(shape: Shape) -> set[str]:
    """The names that decide how long an input is."""
    counts = {name for size in sizes_in(shape.layout) for name in names_in(size)}
    counts |= {length_of(name) for name, its in shape.types.items() if its.letters}
    for rule in shape.rules:
        is_equation = isinstance(rule.condition, Op) and rule.condition.sign == "="
        if is_equation and not rule.group and "sum" not in signs_in(rule.condition):
            counts |= rule.names if rule.names & counts else set()
    ends = edge_ends(shape.rules)
    for rule in shape.rules:  # The number of a graph's vertices.
        counts |= rule.names - ends if rule.names & ends and not rule.group else set()
    return counts - {LAP, PLACE}


def find_tests(shape: Shape, scopes: Scopes, counts: set[str]) -> Repeat | None:
    """The repeat that holds several tests, each with a size of its own."""
    layout, last = shape.layout, shape.layout[-1]
    if not isinstance(last, Repeat) or (last.until is None and len(layout) != 2):
        return None
    inner = {place.field.name for place in scopes.places if place.repeats}
    summed = [rule.names for rule in shape.rules if "sum" in signs_in(rule.condition)]
    sized = {owner(name) for name in counts.union(*summed)} & inner
    used = [rule.names for rule in shape.rules if len(rule.names) > 1]
    is_shared = last.times in frozenset().union(*used, *map(names_in, sizes_in(last.body)))
    is_alone = last.until is not None or len(scopes.places[1].before - {LAP}) == 1
    has_rows = LAP in frozenset().union(*used) or (len(last.body) == 1 and not last.is_table)
    has_own_size = not last.is_table or bool(summed)
    return last if sized and is_alone and has_own_size and not (is_shared or has_rows) else None


def resized_rules(shape: Shape, scopes: Scopes, size: int) -> list[Rule]:
    """The rules, with `size` for the bound on each count but that of the tests."""
    counts = find_counts(shape)
    tests = find_tests(shape, scopes, counts)
    resized = {
        name for name in counts if owner(name) in shape.types and name != (tests and tests.times)
    }

    def is_replaced(rule: Rule) -> bool:
        """A small bound in each row, as on the length of a name, is no bound on the size."""
        if (most := _upper_bound(rule)) is None or not rule.names <= resized:
            return False
        place = scopes.first[owner(min(rule.names))]
        is_in_rows = place.column_size is not None and place.repeats != (tests,)
        return not (is_in_rows and most <= size)

    rules = [rule for rule in shape.rules if not is_replaced(rule)]
    fixed = {name for rule in rules for name in rule.names if "=" in signs_in(rule.condition)}
    fixed |= {name for rule in rules if _upper_bound(rule) for name in rule.names}
    for name in sorted(resized):
        place = scopes.first[owner(name)]
        is_nested = place.column_size is not None and name not in fixed
        bounded = Op("sum", (name,)) if is_nested else name
        rules += [Rule(0, "", Op("<=", (each, size))) for each in dict.fromkeys((name, bounded))]
    return rules


def _upper_bound(rule: Rule) -> int | None:
    match rule.condition:
        case Op("<=" | "<", (_, int(most))) | Op(">=" | ">", (int(most), _)):
            return most
    return None
