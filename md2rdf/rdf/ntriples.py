"""N-Triples and N-Quads, and the blank-node labels that all formats share."""

import re
from collections.abc import Sequence
from hashlib import sha256

from md2rdf.rdf.terms import Statement

# More is escaped than the grammar demands: terminals obey controls and direction marks, and some readers end a line at
# U+2028.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_SHORT_ESCAPES = {"\r": "\\r", "\t": "\\t"}
# stands for the prefix of blank-node labels until the text's digest is known; no escaped term holds it
_LABEL_PLACEHOLDER = "\1"


def escape(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: _SHORT_ESCAPES.get(found[0]) or f"\\u{ord(found[0]):04X}", text)


def label(name: str, statements: Sequence[Statement]) -> str:
    return _label(name, _unlabelled(statements).encode())


def ntriples(name: str, statements: Sequence[Statement]) -> str:
    text = _unlabelled(statements)
    return text.replace(_LABEL_PLACEHOLDER, _label(name, text.encode())) if _LABEL_PLACEHOLDER in text else text


def encoded_nquads(name: str, statements: Sequence[Statement]) -> bytes:
    data = _unlabelled(statements).encode()
    return data.replace(_LABEL_PLACEHOLDER.encode(), _label(name, data).encode()).replace(
        b" .\n", f" <{name}> .\n".encode()
    )


def _label(name: str, unlabelled: bytes) -> str:
    digest = sha256(f"{name}\n".encode())
    digest.update(unlabelled)
    # With the node's number, a label has at most 32 hexadecimal digits, which Oxigraph stores without a look-up table.
    return f"b{digest.hexdigest()[:23]}"


def _unlabelled(statements: Sequence[Statement]) -> str:
    lines = {}
    current = None
    start = ""
    for subject, predicate, value, _, _, _ in statements:
        if subject is not current:
            current = subject
            start = f"<{subject}>" if type(subject) is str else f"_:\1{subject}"
        if isinstance(value, tuple):
            text, datatype, language = value
            if not text.isprintable() or '"' in text or "\\" in text:
                text = escape(text)
            if language:
                line = f'{start} <{predicate}> "{text}"@{language} .\n'
            elif datatype:
                line = f'{start} <{predicate}> "{text}"^^<{datatype}> .\n'
            else:
                line = f'{start} <{predicate}> "{text}" .\n'
        elif type(value) is str:
            line = f"{start} <{predicate}> <{value}> .\n"
        else:
            line = f"{start} <{predicate}> _:\1{value} .\n"
        lines[line] = True
    return "".join(lines)
