"""The editor's Open, Fetch and Save: bytes are decoded to text, and text is encoded again as its file was."""

import codecs
import re
import threading
from concurrent.futures import Future, wait
from contextlib import closing

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from md2rdf.core.encodings import checked_encoding, decoded, encoding_named
from md2rdf.core.errors import SourceError
from md2rdf.core.input_formats import DATA_FORMATS, format_of_content, format_of_path
from md2rdf.html.source import first_characters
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
from md2rdf.workbench.requests import body_of, limits_of, settings_of
from md2rdf.workbench.responses import json_response
from md2rdf.workbench.threads import in_thread, until_disconnect

_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LINE_END = re.compile("\r\n?")
_POLL_SECONDS = 0.05
_DISALLOWED = (
    "the site's robots.txt disallows it. Paste the page's source instead or, "
    "for a site of your own, start the server so that it ignores robots.txt"
)


async def decode(request: Request) -> Response:
    body, name = await body_of(request), request.query_params.get("name", "")

    def respond() -> Response:
        data = bodies.decoded(body, "gzip", limits_of(request)) if name.lower().endswith(".gz") else body
        return _as_text(request, Source(name, data, None, format=format_of_path(name)))

    return await in_thread(request, respond)


async def fetch(request: Request) -> Response:
    settings = settings_of(request)
    if not settings.fetches:
        raise HTTPException(403, "this server fetches no URLs; start it with --allow-fetch")
    # A visitor from another machine must not reach addresses that are private to this one.
    target = typed_by_user(request.query_params.get("url", ""))._replace(from_public=not settings.is_local)
    negotiator = Negotiator(limits_of(request))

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
        return _as_text(request, negotiator.source(fetched.result()))

    await body_of(request)
    return await until_disconnect(request, respond)


def _as_text(request: Request, source: Source) -> Response:
    """The source's text, and what the editor needs to save it again.

    A data file is decoded as leniently as HTML, so that one with a wrong encoding or a mistake can be opened and fixed.
    """
    encoding = request.query_params.get("encoding") or source.charset
    format = format_of_content(first_characters(source.html), source.format)
    if not encoding and format in DATA_FORMATS and format != "xml":
        encoding = "utf-8"  # as their standards say, even if a string in the file holds a <meta charset>
    tree = parse(source.html, None, checked_options(format="html", encoding=encoding, limits=limits_of(request))).tree
    text = decoded(source.html, tree.encoding)
    if not text.strip():
        raise SourceError("it is empty")
    is_plain = source.html.isascii() and "\x1b" not in text
    name = "utf-8" if is_plain and tree.encoding_guessed else encoding_named(tree.encoding).name
    return json_response(
        {
            "html": _LINE_END.sub("\n", text),
            "url": source.url,
            "format": format,
            "encoding": name,
            "is_guessed": tree.encoding_guessed and name != "utf-8",
            "is_damaged": text.count("\ufffd") > decoded(source.html, tree.encoding, "ignore").count("\ufffd"),
            "bom": source.html.startswith(_BOMS),
            "crlf": "\r\n" in text,
        }
    )


async def encode(request: Request) -> Response:
    """The editor's text in its file's encoding.

    If that encoding lacks a character, the text is saved as UTF-8 with a byte-order mark, which outranks any
    declaration.
    """
    text = (await body_of(request)).decode("utf-8", "replace")
    codec = encoding_named(checked_encoding(request.query_params.get("encoding", "utf-8"))).codec_info
    try:
        data = codec.encode(text)[0]
    except UnicodeError:
        data = text.removeprefix("\ufeff").encode("utf-8-sig")
    return Response(data, media_type="application/octet-stream")
