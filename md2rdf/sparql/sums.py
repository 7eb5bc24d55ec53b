"""Explains a SUM or an AVG that has no value. In SPARQL, one row without a number leaves it empty, and is no error."""

from md2rdf.sparql.functions import EMPTY_SUM
from md2rdf.sparql.hints import MAX_HINTS, as_written
from md2rdf.sparql.probes import FOUND, Probe
from md2rdf.sparql.syntax.grammar import serialize
from md2rdf.sparql.syntax.patterns import variables_in
from md2rdf.sparql.syntax.tokens import Token, verbatim
from md2rdf.sparql.syntax.tree import Group, Item, Role

_MOST_VALUES_SORTED = 1000


class SumEdits:
    """Edits a query in place, so that a sum without a value calls EMPTY_SUM with the index of its probe.

    A sum that has a value calls nothing, and its probe is never run.
    """

    def __init__(self, query: Group, text: str) -> None:
        self._text = text
        self._sums: list[tuple[str, str, Group, Group]] = []
        for clauses in [group for group in query.groups() if group.role is Role.CLAUSES]:
            for where in clauses.items:
                if isinstance(where, Group) and where.text == "{" and where.role is not Role.DATA:
                    self._edit(clauses, where)

    def _edit(self, group: Group, where: Group) -> None:
        for index, call in enumerate(group.items):
            name = group.before(index)
            if not isinstance(call, Group) or call.role is not Role.EXPRESSION:
                continue
            if not isinstance(name, Token) or name.text not in ("SUM", "AVG") or len(self._sums) == MAX_HINTS:
                self._edit(call, where)
                continue
            report = verbatim(f"<{EMPTY_SUM}>({len(self._sums)})")
            arguments: list[Item] = [name, call, call.opener._replace(text=","), report]
            group.items[index - 1] = name._replace(text="COALESCE")
            group.items[index] = Group(Role.EXPRESSION, call.opener, call.closer, arguments)
            before_argument = next((item for item in call.items if item.text == "DISTINCT"), call.opener)
            assert isinstance(before_argument, Token)
            argument = as_written(name._replace(start=before_argument.end, end=call.closer.start), self._text)
            self._sums.append((name.text, argument, call, where))

    def probes(self) -> list[Probe]:
        """Each looks for a row without a number. Call it after the other rewrites, which the patterns need too."""
        return [_probe(*each) for each in self._sums]


def _probe(name: str, written: str, call: Group, where: Group) -> Probe:
    argument = [item for item in call.items if item.text != "DISTINCT"]
    # An argument such as `?price * 2` has no value to show, so the first variable that is not a number is shown.
    culprits = [f"IF(isNumeric(?{each}), 1/0, ?{each})" for each in dict.fromkeys(variables_in(argument))]
    values = (
        f"SELECT DISTINCT {FOUND} {{ {serialize([where])} FILTER(!COALESCE(isNumeric({serialize(argument)}), false)) "
        f"BIND(COALESCE({', '.join(culprits)}) AS {FOUND}) }} LIMIT {_MOST_VALUES_SORTED}"
    )
    # Oxigraph's order varies between runs. Sorting makes the note stable, and puts text before a missing value.
    return Probe(
        f"SELECT {FOUND} {{ {{ {values} }} }} ORDER BY DESC(STR({FOUND})) DESC(BOUND({FOUND})) LIMIT 1",
        f"{name}({written}) is empty because it met ",
        f" where it needs a number; to leave such rows out, add FILTER(isNumeric({written})) to the pattern",
    )
