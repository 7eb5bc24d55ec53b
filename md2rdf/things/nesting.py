"""Which things lie inside which."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from md2rdf.things.description import Description


def links_from(description: Description) -> Iterator[tuple[str, Description]]:
    for name, values in description.properties.items():
        for value in values:
            if isinstance(value, Description):
                yield name, value


def outermost(descriptions: Sequence[Description]) -> list[Description]:
    """Those that nothing leads to, and the first of each circle that nothing else leads to."""
    inner = {target for each in descriptions for _, target in links_from(each) if target is not each}
    roots = [each for each in descriptions if each not in inner]
    reached = reach(roots, set())
    starts = []
    for each in descriptions:
        if each not in reached:
            starts.append(each)
            reach([each], reached)
    # A start that a later one leads to only hung from that circle.
    covered: set[Description] = set()
    for each in reversed(starts):
        if each not in covered:
            roots.append(each)
            reach([each], covered)
    chosen = set(roots)
    return [each for each in descriptions if each in chosen]


def reach(
    starts: Iterable[Description],
    reached: set[Description],
    follows: Callable[[str, Description], bool] = lambda name, target: True,
) -> set[Description]:
    """Adds to `reached` all that the starts lead to."""
    pending = list(starts)
    while pending:
        each = pending.pop()
        if each not in reached:
            reached.add(each)
            pending += [target for name, target in links_from(each) if follows(name, target)]
    return reached
