"""Responses that several routes give."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from starlette.responses import Response

from md2rdf.core.jsontext import dumps

_LONGEST_SHOWN = 500
_PRINTABLE = "".join(map(chr, range(0x20, 0x7F)))


def json_response(value: Any) -> Response:
    return Response(dumps(value), media_type="application/json")


def negotiated_response(content: str | bytes, media_type: str, notes: Sequence[str] = ()) -> Response:
    headers = {"Vary": "Accept"}
    if notes:
        headers["MD2RDF-Note"] = quote("; ".join(notes), safe=_PRINTABLE)
    return Response(content, media_type=media_type, headers=headers)


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 1] + "…"
