"""Removes the user name and password from a URL before it is shown or stored, even from a URL that does not parse."""

import re

_SCHEME = r"(?:[a-z][a-z0-9+.-]+:)?[/\\]{2,}|(?:https?|ftp):[/\\]?"
_WELL_FORMED = r"[^/?#]*@"
# A password with an unescaped /, ? or # in it. Digits after the colon would be a port.
_UNESCAPED = r"[^/?#@:\[]*:(?![0-9]*[/?#]).*@"
_AFTER_SCHEME = re.compile(rf"\A(\s*(?:{_SCHEME}))(?:{_WELL_FORMED}|{_UNESCAPED})", re.IGNORECASE | re.DOTALL)
# user:password@host, as curl accepts it
_WITHOUT_SCHEME = re.compile(r"\A(?!mailto:)[a-z][\w.-]+:[^\s/\\]+@", re.IGNORECASE)
_URL_IN_TEXT = re.compile(r"(?<=:)//\S+")


def without_credentials(name: str) -> str:
    """`name` is one URL or path."""
    return _WITHOUT_SCHEME.sub("", _AFTER_SCHEME.sub(r"\1", name)) if "@" in name else name


def text_without_credentials(text: str) -> str:
    """For a message, in which a library may have quoted a URL."""
    return _URL_IN_TEXT.sub(lambda url: without_credentials(url[0]), text) if "@" in text else text
