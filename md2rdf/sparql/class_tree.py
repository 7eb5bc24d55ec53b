"""Lets a query use Schema.org's class tree, and keeps GRAPH ?g from matching graphs that are not pages.

The class tree is a graph of the store. It joins the default graph for a query that names rdfs:subClassOf.
"""

from itertools import count

from md2rdf.rdf.terms import RDFS
from md2rdf.sparql.catalog import HIDDEN_GRAPHS
from md2rdf.sparql.syntax.tokens import Kind, Token
from md2rdf.sparql.syntax.tree import Group, Item, Role
from md2rdf.vocab.context import term_name
from md2rdf.vocab.schemaorg import vocabulary

SUBCLASS_OF = f"<{RDFS}subClassOf>"

_OUT_OF_REACH = "the class tree is not in a page's graph; put this rdfs:subClassOf outside GRAPH { }"


class ClassTreeEdits:
    """Edits the GRAPH patterns of a query in place, and keeps the variables and notes that this adds."""

    def __init__(self, query: Group) -> None:
        taken = {token.text[1:] for token in query.tokens() if token.kind is Kind.VARIABLE}
        self._unused = (name for number in count() if (name := f"md2rdf_type_{number}") not in taken)
        self.hidden_variables: set[str] = set()
        self.notes: list[str] = []
        self._edit(query, query, in_graph=False)

    def _edit(self, group: Group, braces: Group, *, in_graph: bool) -> None:
        """`braces` is the nearest { } around the group, which is where a FILTER can go."""
        braces = group if group.text == "{" else braces
        for index, item in reversed(list(enumerate(group.items))):
            if isinstance(item, Group):
                opens_graph = item.text == "{" and group.before(index, 2).text == "GRAPH"
                if opens_graph and group.before(index).kind is Kind.VARIABLE:
                    for hidden in HIDDEN_GRAPHS:
                        _add_filter(braces, f"{group.before(index).text} != <{hidden}>")
                self._edit(item, braces, in_graph=in_graph or opens_graph)
            elif in_graph and item.text == SUBCLASS_OF and not self._list_types(group, index, braces):
                self.notes = [_OUT_OF_REACH]

    def _list_types(self, group: Group, index: int, braces: Group) -> bool:
        """Replace `/rdfs:subClassOf* schema:X` with a list of X's subtypes, as a page's graph lacks the class tree.

        Returns False if the rdfs:subClassOf at `index` is not in that form.
        """
        star, target, following = [*group.items[index + 1 : index + 4], group.closer, group.closer, group.closer][:3]
        is_the_form = (group.before(index).text, star.text) == ("/", "*") and following.text != ","
        if not is_the_form or not isinstance(target, Token) or target.kind is not Kind.IRI:
            return False
        known, name = vocabulary(), term_name(target.iri)
        if name not in known.parents or group.role is not Role.PATTERN or _has_alternatives(group.items[:index]):
            return False
        variable = next(self._unused)
        self.hidden_variables.add(variable)
        group.items[index - 1 : index + 3] = [target._replace(kind=Kind.VARIABLE, text=f"?{variable}")]
        subtypes = [target.text.replace(name, each) for each in known.descendants(name)]
        _add_filter(braces, f"?{variable} IN ({', '.join(subtypes)})")
        return True


def _has_alternatives(before: list[Item]) -> bool:
    """Whether the path that these items end in is of the form a|b/c, whose last step is not the whole path's."""
    for item in reversed(before):
        if item.text in ("|", ".", ";", "{"):
            return item.text == "|"
    return False


def _add_filter(braces: Group, condition: str) -> None:
    """The FILTER goes into the closing brace's text, so the indexes of the group's items do not change."""
    braces.closer = braces.closer._replace(text=f"FILTER({condition}) {braces.closer.text}")
