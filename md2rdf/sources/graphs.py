"""In a file of quads, each graph is a page. What is in no graph, or in one without an IRI, goes with the file."""

import io
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from md2rdf.core import iris
from md2rdf.core.encodings import encoding_of
from md2rdf.core.errors import Error, SourceError, UsageError, cause
from md2rdf.core.input_formats import QUAD_FORMATS, format_of_path
from md2rdf.core.limits import Limits, input_too_large
from md2rdf.core.options import Options
from md2rdf.core.wording import quote
from md2rdf.pages.record import parse
from md2rdf.sources.files import File, read_file
from md2rdf.sources.shards import ShardFile
from md2rdf.sources.signatures import is_local_file
from md2rdf.sources.source import Failure, Found, Source
from md2rdf.sources.streams import decompressed, joined

if TYPE_CHECKING:
    from md2rdf.rdf.parsing import QuadAt

_CHARACTERS_AT_ONCE = 1 << 16
_LONGEST_LINE = 1 << 26


def pages_in(source: Source, options: Options) -> Iterator[Source | Failure]:
    """A page for each graph of a file of quads. Any other source is one page as it is."""
    options = source.effective_options(options)
    if options.format not in QUAD_FORMATS:
        yield source
        return
    try:
        graphs, has_relative_iris = _graphs_in_memory(source, options)
    except Error as error:
        yield Failure(source.name, error)
        return
    # A single graph keeps the file's lines, unless its name would then become the base of the file's relative IRIs.
    if len(graphs) < 2 and not (has_relative_iris and None not in graphs):
        name = next(iter(graphs), None)
        yield replace(source, url=name or source.url, is_named_graph=name is not None)
        return
    for name, lines in graphs.items():
        yield _page_of(source, name, lines)


def rdflib_pages(given: object) -> list[Source]:
    """An rdflib Graph as a page, or each graph of a Dataset. One without an IRI is named by its content."""
    import rdflib

    from md2rdf.rdf.parsing import quads_in
    from md2rdf.rdf.rdflib_terms import graphs_in, iri_of

    if not isinstance(given, rdflib.Graph):
        raise UsageError(f"expected a page from md2rdf.extract or an rdflib Graph, not {type(given).__name__}")
    lines_of: dict[str | None, list[str]] = {}
    for _, graph in graphs_in(given):
        if (name := iri_of(graph)) and iris.absolute(name) != name:
            raise SourceError(f"the graph's name {quote(name)} is not an absolute IRI")
        try:
            lines_of.setdefault(name, []).extend(graph.serialize(format="nt").split("\n"))
        except Exception as error:  # rdflib raises a bare Exception for an IRI that it cannot write
            raise SourceError(f"cannot read the rdflib graph: {cause(error)}") from error
    texts = {name: "\n".join(sorted(lines)) for name, lines in lines_of.items()}  # rdflib's own order varies
    whole = Source("the rdflib graph", "".join(texts.values()).encode(), None)
    scope, pages = _blank_scope(whole), []
    for name, text in texts.items():
        lines = [_line(each.quad.triple, each.language, scope) for each in quads_in(text, "nt", None, Limits())]
        pages.append(replace(_page_of(whole, name, lines), may_be_any_size=True))
    return pages


def can_stream(file: File, options: Options) -> bool:
    """Whether it is N-Quads that can be read twice."""
    return (options.format or format_of_path(file.path)) == "nq" and is_local_file(file.path)


def streamed_pages(file: File, options: Options, *, any_size: bool) -> Iterator[Found]:
    """Only one graph at a time is in memory. Unless `any_size`, the limits hold for each of them."""
    for found in _streamed_pages(file, options, any_size):
        yield replace(found, may_be_any_size=any_size) if isinstance(found, Source) else found


def _streamed_pages(file: File, options: Options, any_size: bool) -> Iterator[Found]:
    shard = ShardFile.at(Path(file.path))
    if shard and shard.matches_its_index():
        yield from shard.pages()
        return
    whole = replace(file.source(b""), batch=shard.facts if shard else None)
    try:
        # A first pass checks the syntax and finds where each graph ends, so that no graph is read in part.
        ends = {_graph_name(each): number for number, each in enumerate(_quads_in_file(file, options))}
        is_one_page = not ends or (len(ends) == 1 and not any_size)
        if is_one_page and not shard:  # read as a whole, it keeps its lines for findings
            yield from read_file(file, options.limits)
            return
        yield from _finished_graphs(whole, _quads_in_file(file, options), ends, None if any_size else options.limits)
    except SourceError as error:
        yield Failure(file.name, error)


def _finished_graphs(
    whole: Source, quads: Iterable["QuadAt"], ends: dict[str | None, int], limits: Limits | None
) -> Iterator[Source | Failure]:
    scope = _blank_scope(whole)
    unfinished: dict[str | None, list[str]] = {}
    size_held = 0
    for number, each in enumerate(quads):
        if (name := _graph_name(each)) not in ends:
            continue  # the rest of a graph that was refused
        line = _line(each.quad.triple, each.language, scope)
        unfinished.setdefault(name, []).append(line)
        size_held += len(line)
        too_large = input_too_large(limits) if limits and size_held > limits.input_size else None
        if too_large or number == ends[name]:
            lines = unfinished.pop(name)
            size_held -= sum(map(len, lines))
            del ends[name]
            yield Failure(name or whole.name, too_large) if too_large else _page_of(whole, name, lines)


def _quads_in_file(file: File, options: Options) -> Iterator["QuadAt"]:
    from md2rdf.rdf.parsing import streamed_quads

    return streamed_quads(_whole_lines(Path(file.path), options.encoding), "nq", None)


def _whole_lines(path: Path, encoding: str | None) -> Iterator[str]:
    """The file's text, many lines at a time."""
    try:
        with path.open("rb") as opened:
            stream = decompressed(opened)
            start = stream.read(3)
            with io.TextIOWrapper(joined(start, stream), encoding_of(start, encoding), newline="") as text:
                piece = text.read(_CHARACTERS_AT_ONCE).removeprefix("\ufeff")
                while piece:
                    rest_of_line = text.readline(_LONGEST_LINE)
                    if len(rest_of_line) == _LONGEST_LINE:
                        raise SourceError(f"cannot be read as N-Quads: a line has over {_LONGEST_LINE:,} characters")
                    piece += rest_of_line
                    # The guard against nested triple terms counts them by the piece, in literals too.
                    yield from piece.splitlines(keepends=True) if "<<(" in piece else [piece]
                    piece = text.read(_CHARACTERS_AT_ONCE)
    except UnicodeError as error:
        raise SourceError(f"not {encoding or 'UTF-8'}; save it as UTF-8, or name its encoding") from error
    except (OSError, EOFError, zlib.error) as error:
        raise SourceError(f"cannot be read as N-Quads: {cause(error)}") from error


def _graphs_in_memory(source: Source, options: Options) -> tuple[dict[str | None, list[str]], bool]:
    """Each graph's N-Triples by its name, and whether they had IRIs relative to a local file."""
    import pyoxigraph as ox

    from md2rdf.syntaxes.data_files import quads_of

    document = parse(source.html, source.address, options)
    restore, scope = document.urls.restore, _blank_scope(source)

    def restored(term: Any) -> Any:
        if isinstance(term, ox.Literal) and not term.language:
            return ox.Literal(term.value, datatype=restored(term.datatype))
        return ox.NamedNode(restore(term.value)) if isinstance(term, ox.NamedNode) else term

    graphs: dict[str | None, list[str]] = {}
    has_relative_iris = False
    for each in quads_of(document):
        name, line = _graph_name(each), _line(each.quad.triple, each.language, scope)
        if iris.STAND_IN_HOST in line:
            has_relative_iris = True
            line = _line(map(restored, each.quad.triple), each.language, scope)
        graphs.setdefault(name and restore(name), []).append(line)
    return graphs, has_relative_iris


def _graph_name(each: "QuadAt") -> str | None:
    name = str(each.quad.graph_name)
    return name[1:-1] if name.startswith("<") else None


def _line(triple: Iterable[Any], language: str | None, blank_scope: str) -> str:
    subject, predicate, value = map(str, triple)
    if subject.startswith("_:"):
        subject = blank_scope + subject[2:]
    if value.startswith("_:"):
        value = blank_scope + value[2:]
    elif language:
        value = value[: -len(language)] + language
    return f"{subject} {predicate} {value} .\n"


def _blank_scope(whole: Source) -> str:
    """What a file's blank-node labels start with. Other tools' labels, such as _:b0, recur in every file."""
    identity = whole.file.url if whole.file else whole.url
    return "_:" + sha256(identity.encode() if identity else whole.html).hexdigest()[:16]


def _page_of(whole: Source, name: str | None, lines: list[str]) -> Source:
    triples = "".join(lines).encode()
    page = Source(name or whole.name, triples, name or whole.url, is_graph=True, file=whole.file, batch=whole.batch)
    return replace(page, is_named_graph=name is not None)
