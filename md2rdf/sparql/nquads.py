"""N-Quads files, which are loaded as they are, graph by graph and at any size."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from md2rdf.core.errors import SourceError, cause
from md2rdf.html.local_files import page_name
from md2rdf.sources.files import PAGE_SUFFIXES, File, files_in, has_suffix, is_remote

_SUFFIXES = (".nq",)


def sort_inputs(inputs: Iterable[str], format: str | None) -> tuple[list[str], list[str]]:
    """Those to read as pages, and the local N-Quads files, also from inside folders."""
    pages, quad_files = [], []
    for name in inputs:
        is_local = name != "-" and not is_remote(name)
        files = _paths_in(name, format) if is_local and format in (None, "nq") else []
        found = [path for path in files if has_suffix(path, _SUFFIXES) or (format == "nq" and Path(path).is_file())]
        quad_files += found
        if not found or len(found) < len(files):
            pages.append(name)
    return pages, quad_files


def _paths_in(name: str, format: str | None) -> list[str]:
    suffixes = _SUFFIXES if format else PAGE_SUFFIXES + _SUFFIXES
    return [file.path for file in files_in(name, None, suffixes) if isinstance(file, File)]


def graphs_in(path: str) -> Iterator[tuple[str, str]]:
    """Each graph's name and its N-Triples. Triples outside any named graph go under the file's name.

    A first pass checks the syntax and finds where each graph ends, so a graph is never loaded in part.
    """
    url = page_name(File(path).address) or ""

    def name(quad: ox.Quad) -> str:
        return quad.graph_name.value if isinstance(quad.graph_name, ox.NamedNode) else url

    def spelt(term: Any) -> str:
        if isinstance(term, ox.BlankNode):  # other tools' labels, such as _:b0, recur in every file
            return "_:b" + sha256(f"{url} {term.value}".encode()).hexdigest()[:31]
        return str(term)

    last = {name(quad): number for number, quad in enumerate(_quads(path))}
    unfinished: dict[str, list[str]] = {}
    for number, quad in enumerate(_quads(path)):
        graph = name(quad)
        unfinished.setdefault(graph, []).append(f"{spelt(quad.subject)} {quad.predicate} {spelt(quad.object)} .\n")
        if last.get(graph) == number:
            yield graph, "".join(unfinished.pop(graph))


def _quads(path: str) -> Iterator[ox.Quad]:
    try:
        with gzip.open(path) if path.lower().endswith(".gz") else Path(path).open("rb") as file:
            if file.read(3) != b"\xef\xbb\xbf":
                file.seek(0)
            stream: Any = file
            yield from ox.parse(stream, ox.RdfFormat.N_QUADS)
    except (OSError, EOFError, SyntaxError, zlib.error) as error:
        raise SourceError(f"cannot be read as N-Quads: {cause(error)}") from error
