"""Property copying: https://www.w3.org/TR/html-rdfa/#property-copying"""

from md2rdf.rdf.terms import RDF_TYPE, Statement, Term
from md2rdf.syntaxes.rdfa.names import RDFA
from md2rdf.syntaxes.sink import Sink

_COPY = RDFA + "copy"
_PATTERN = RDFA + "Pattern"


def copy_patterns(sink: Sink, start: int) -> None:
    """Rewrite the statements from `start` on: each rdfa:copy gives way to its pattern's properties."""
    statements = sink.statements[start:]
    if all(each.predicate != _COPY for each in statements):
        return
    patterns: dict[Term, list[Statement]] = {each.subject: [] for each in statements if _declares_pattern(each)}
    used = {each.object for each in statements if each.predicate == _COPY and each.object in patterns}
    if not used:
        return
    for each in statements:
        if each.subject in used and not _declares_pattern(each):
            patterns[each.subject].append(each)
    del sink.statements[start:]
    for statement in statements:
        pending, copied = [] if statement.subject in used else [statement], set()
        while pending:
            each = pending.pop()
            if each.predicate != _COPY or each.object not in used:
                sink.add(statement.subject, *each[1:])
            elif each.object not in copied:
                copied.add(each.object)
                sink.document.budget.spend(len(patterns[each.object]) * len(_COPY))
                pending += reversed(patterns[each.object])


def _declares_pattern(statement: Statement) -> bool:
    return statement.predicate == RDF_TYPE and statement.object == _PATTERN
