"""JSON that is safe to print."""

import json
import re
from typing import Any

# json escapes the C0 controls only, but a terminal obeys others too, and some readers end a line at U+2028.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def dumps(value: Any, indent: int | None = None) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
