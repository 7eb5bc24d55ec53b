"""The editor's Open, Fetch, Fix all and Download.

The browser keeps a file's original bytes beside its text. Download applies the user's edits to those bytes.
"""

import base64
import gzip
import json
import threading
from concurrent.futures import Future, wait
from contextlib import closing
from typing import Any
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from md2rdf.core.encodings import checked_encoding, decoded, encoding_named
from md2rdf.core.errors import Error, OutputError, SourceError, UsageError
from md2rdf.core.input_formats import DATA_FORMATS, format_of_content, format_of_path
from md2rdf.core.limits import Limits
from md2rdf.core.options import DEFAULT_PARSER
from md2rdf.core.spans import Edit, Extent
from md2rdf.fixes.apply import apply_edits, apply_fixes
from md2rdf.html.document import Document
from md2rdf.html.source import SourceText, first_characters, without_surrogates
from md2rdf.pages.options import checked_options
from md2rdf.pages.record import parse
from md2rdf.sources import bodies
from md2rdf.sources.fetching.addresses import typed_by_user
from md2rdf.sources.fetching.background import in_background
from md2rdf.sources.fetching.fetcher import DisallowedError, Fetcher
from md2rdf.sources.fetching.messages import Response as Fetched
from md2rdf.sources.fetching.negotiation import Negotiator
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.source import Source
from md2rdf.validation.profiles import RICH_RESULTS
from md2rdf.validation.validator import Validator
from md2rdf.workbench.differences import differences
from md2rdf.workbench.outline import EditorPlaces
from md2rdf.workbench.requests import Posted, is_set, page_of, posted
from md2rdf.workbench.responses import json_response, negotiated_response
from md2rdf.workbench.threads import until_disconnect

_BYTES = "application/octet-stream"
_POLL_SECONDS = 0.05
_DISALLOWED = (
    "the site's robots.txt disallows it. Paste the page's source instead or, "
    "for a site of your own, start the server so that it ignores robots.txt"
)


def decode(request: Posted) -> Response:
    """Opens a file. With `packed`, the body is the `original` of a file that is to be read in another encoding."""
    given, limits = request.query_params, request.settings.limits
    name = given.get("name", "")
    if is_set(request, "packed"):
        return _opened(request, Source(name, _unpacked(request.body, limits), None, format=given.get("format")))
    data = bodies.decoded(request.body, "gzip", limits) if name.lower().endswith(".gz") else request.body
    return _opened(request, Source(name, data, None, format=format_of_path(name)))


async def fetch(request: Request) -> Response:
    sent = await posted(request)
    settings = sent.settings
    if not settings.fetches:
        raise HTTPException(403, "this server fetches no URLs; start it with --allow-fetch")
    # A visitor from another machine must not reach addresses that are private to this one.
    target = typed_by_user(request.query_params.get("url", ""))._replace(from_public=not settings.is_local)
    negotiator = Negotiator(settings.limits)

    def respond(stop: threading.Event) -> Response:
        fetcher = Fetcher(Fetching(cache=False, retries=1, delay=0, ignore_robots=settings.ignore_robots))
        fetched: Future[Fetched] = Future()
        with closing(fetcher.client):
            in_background(lambda: fetcher.get(target, negotiator.request(target.url)), fetched)
            while not wait([fetched], _POLL_SECONDS).done:
                if stop.is_set():
                    raise ClientDisconnect  # closing the client cuts its connection
        if isinstance(fetched.exception(), DisallowedError):
            raise SourceError(_DISALLOWED)
        return _opened(sent, negotiator.source(fetched.result()))

    return await until_disconnect(request, respond)


def fixes(request: Posted) -> Response:
    """Fix all, as the edits of each round, so that the editor knows what stayed as it was."""
    read = page_of(request).read()
    fixed = apply_fixes(read.source.html, read.record, Validator(RICH_RESULTS))
    text, rounds = read.record.source.text, []
    for edits in fixed.rounds:
        places = EditorPlaces(SourceText(text, None, DEFAULT_PARSER))
        rounds.append([{**places.of_extent(Extent(start, end)), "text": new} for start, end, new in edits])
        text = apply_edits(text, None, edits)
    return json_response({"rounds": rounds, "count": fixed.fixes})


def encode(request: Posted) -> Response:
    """The file to download. The body has a file's `original` bytes and the `edits` to its text, or a pasted `text`.

    A pasted text comes with the `original` that it replaced, if any. If most of that is still there, the text is that
    file, edited elsewhere, and the response has the file's name.
    """
    encoding = checked_encoding(request.query_params.get("encoding", "utf-8"))
    try:
        work = json.loads(request.body)
        original = _unpacked(work["original"], request.settings.limits) if "original" in work else b""
        source = SourceText(decoded(original, encoding), None, DEFAULT_PARSER)
        pasted = without_surrogates(work["text"]) if "text" in work else None
        made = _in_code_points(work["edits"], source) if pasted is None else [Edit(0, len(source.text), pasted)]
        edits = [edit for start, end, new in made for edit in differences(source.text[start:end], new, start)]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UsageError("expected JSON with a text, or with original bytes and edits") from error
    if pasted is not None and 2 * sum(edit.end - edit.start for edit in edits) >= len(source.text):
        return _encoded_anew(pasted, _declared_encoding(request, pasted.encode()) or "utf-8")
    response = _edited_file(request, original, encoding, edits)
    if name := request.query_params.get("name"):
        response.headers["MD2RDF-Name"] = quote(name)
    return response


def _edited_file(request: Posted, original: bytes, encoding: str, edits: list[Edit]) -> Response:
    text = apply_edits(decoded(original, encoding), None, edits)
    try:
        data = apply_edits(original, encoding, edits)
    except OutputError:
        return _encoded_anew(text, encoding, f"saved as {encoding}, but bytes outside your edits had to change")
    declared = _declared_encoding(request, data)
    if declared and declared != encoding and declared != _declared_encoding(request, original):
        return _encoded_anew(text, declared, f"saved as {declared}, which it now declares")
    return negotiated_response(data, _BYTES)


def _opened(request: Posted, source: Source) -> Response:
    """The source's text, and what the editor needs to save it again."""
    format = format_of_content(first_characters(source.html), source.format)
    chosen = request.query_params.get("encoding") or source.charset
    document = _parsed(source.html, format, chosen, request.settings.limits)
    tree, text = document.tree, document.source.text
    if not text.strip():
        raise SourceError("it is empty")
    is_ascii = source.html.isascii() and "\x1b" not in text  # ISO-2022-JP is ASCII with escapes
    encoding = "utf-8" if is_ascii and tree.encoding_guessed else encoding_named(tree.encoding).name
    return json_response(
        {
            "html": text,
            "url": source.url,
            "format": format,
            "encoding": encoding,
            "is_guessed": tree.encoding_guessed and encoding != "utf-8",
            "is_damaged": text.count("\ufffd") > decoded(source.html, tree.encoding, "ignore").count("\ufffd"),
            "original": _packed(source.html),
        }
    )


def _parsed(data: bytes, format: str, encoding: str | None, limits: Limits) -> Document:
    """A data file is decoded as leniently as HTML, so that one with a wrong encoding or a mistake can be fixed."""
    if not encoding and format in DATA_FORMATS and format != "xml":
        encoding = "utf-8"  # as their standards say, even if a string in the file holds a <meta charset>
    return parse(data, None, checked_options(format="html", encoding=encoding, limits=limits))


def _declared_encoding(request: Posted, data: bytes) -> str | None:
    try:
        tree = _parsed(data, request.query_params.get("format", "html"), None, request.settings.limits).tree
    except Error:
        return None  # a text that cannot be read must still be saved
    return None if tree.encoding_guessed else str(encoding_named(tree.encoding).name)


def _packed(data: bytes) -> str:
    """Bytes in a form that takes little of the browser's storage, which holds only text."""
    return base64.b64encode(gzip.compress(data, 1, mtime=0)).decode()


def _unpacked(packed: str | bytes, limits: Limits) -> bytes:
    try:
        return bodies.decoded(base64.b64decode(packed), "gzip", limits)
    except ValueError as error:
        raise UsageError("the file's original bytes are damaged") from error


def _in_code_points(edits: list[dict[str, Any]], source: SourceText) -> list[Edit]:
    offset_of = EditorPlaces(source).offset_of
    return [Edit(offset_of(each["start"]), offset_of(each["end"]), without_surrogates(each["text"])) for each in edits]


def _encoded_anew(text: str, encoding: str, *notes: str) -> Response:
    """Where the encoding lacks a character, UTF-8 with a byte-order mark, which outranks any declaration."""
    data = encoding_named(encoding).codec_info.encode(text, "replace")[0]
    if decoded(data, encoding) != text:
        data, notes = text.encode("utf-8-sig"), (f"saved as UTF-8, because {encoding} cannot hold all its characters",)
    return negotiated_response(data, _BYTES, notes)
