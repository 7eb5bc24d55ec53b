"""Which of the things that a page no longer has were only second copies of one that it still has."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from md2rdf.audit.diff.misspellings import text_meant
from md2rdf.audit.diff.pairing import Side

_DEEPEST = 8
# This keeps the time linear. Once a page has used it up, its remaining copies count as lost.
_CHECKS_FOR_EACH_THING = 20


class Copies:
    def __init__(self, old: Side, new: Side) -> None:
        self._old, self._new = old, new
        self._budget = _CHECKS_FOR_EACH_THING * (len(old.things) + len(new.things))

    def really_lost(self, lost: list[int], remaining: Sequence[int]) -> list[int]:
        """Leaves out each thing of which a remaining one with the same name still says everything."""
        namesakes: defaultdict[Hashable, list[int]] = defaultdict(list)
        for other in remaining if lost else ():
            namesakes[_name(self._new, other)].append(other)
        return [one for one in lost if not self._is_in_any(one, namesakes[_name(self._old, one)], ())]

    def _is_in_any(self, one: int, others: Sequence[int], path: tuple[tuple[int, int], ...]) -> bool:
        for other in others:
            self._budget -= 1
            if self._budget < 0 or len(path) > _DEEPEST:
                return False
            if (one, other) in path or self._is_in(one, other, (*path, (one, other))):
                return True
        return False

    def _is_in(self, one: int, other: int, path: tuple[tuple[int, int], ...]) -> bool:
        copy, kept = self._old.written[one], self._new.written[other]
        return (
            kept.all_types.issuperset(copy.types)
            and all(_decoded(texts) <= _decoded(kept.values.get(name, [])) for name, texts in copy.values.items())
            and all(
                self._is_in_any(part, kept.links.get(name, []), path)
                for name, parts in copy.links.items()
                for part in parts
            )
        )


def _name(side: Side, number: int) -> Hashable:
    """A thing without a name is a copy only of one with the very same content."""
    return side.label_meant(number) or side.content[number]


def _decoded(texts: list[str]) -> set[str]:
    """Copies often differ only in that the text of one is damaged."""
    return set(map(text_meant, texts))
