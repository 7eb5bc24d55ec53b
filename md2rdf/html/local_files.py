"""The name and the base of a local file that is read without a URL.

A file's `file:` URL would serve as both, but it would put the user's folders into every output, and would turn
`/k.jpg` into `file:///k.jpg`. Only `w3c` mode uses it, as the base that the standards ask for. Otherwise:

The name is `urn:md2rdf:file:HASH/kettle.html`, where HASH stands for the folder's absolute path. It depends on where
the file is, and not on its content, on how its path was typed or on the mode. So two files never share a graph, and a
file that is edited and loaded again replaces its own. It is a function of the `file:` URL, which was the name in
release 0.1, so a store can find a file's earlier graph.

Links resolve against the URL that the page states, as far as that is evidence of where they lead:

- A link to the site's root, which templates put on every page, gives the host but not the page's path.
- A browser rewrites the links of a page that it saves to a folder such as `kettle_files/`, which is not on the site.

A link with no known base stays text.

An id that is only a fragment belongs to the file: `NAME#product`. Many files may state one URL, and their products
must stay apart. Any other id with no known base keeps its text, as in `NAME?/#organization`. In a data file, though, a
relative path names another file, so that files which refer to one another join up.

With `--base canonical` the user vouches for the stated URL, so paths resolve against it even if it is the root, and
fragments do unless it is. The name is still the file's.
"""

import os
import re
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

from md2rdf.core import iris
from md2rdf.core.limits import Budget
from md2rdf.core.page_urls import path_key
from md2rdf.html.diagnostics import Diagnostics
from md2rdf.html.parsed import Parsed
from md2rdf.html.tree import BASE
from md2rdf.html.urls import Urls

_FOLDER_AND_REST = re.compile(r"([^?#]*/)(.*)", re.DOTALL)
# Firefox, Edge and Internet Explorer name the folder in the user's language.
_BROWSER_FOLDER = re.compile(
    r"""(?:\./)? [^/?]* (?: [_.]files | -Dateien | -filer
    | _(?:archivos|arquivos|bestanden|datoteke|dosyalar|elemei|ficheiros|fichiers|file|pliki|soubory|tiedostot) )/""",
    re.VERBOSE,
)


class LocalFile(NamedTuple):
    url: str
    """Its `file:` URL."""
    typed_path: str
    """Its path as the user gave it, which is all that an output may show."""

    @classmethod
    def at(cls, path: str | Path, typed_path: str | None = None) -> Self:
        url = Path(os.path.abspath(path)).as_uri()  # noqa: PTH100 (keeps links)
        return cls(url, os.fsencode(typed_path or path).decode(errors="backslashreplace"))

    @property
    def name(self) -> str:
        return name_of(self.url)


Address: TypeAlias = str | LocalFile | None
"""Where a page was read from: its URL, else its file, else nothing is known."""


def name_of(file_url: str) -> str:
    parts = _FOLDER_AND_REST.fullmatch(file_url)
    folder, rest = parts.groups() if parts else (file_url, "")
    return f"urn:md2rdf:file:{sha256(folder.encode()).hexdigest()[:16]}/{rest}"


def page_name(address: Address) -> str | None:
    return address.name if isinstance(address, LocalFile) else address


def own_url(stated_url: str | None, *, is_vouched_for: bool) -> str | None:
    """The stated URL, where it can be taken for the page's own."""
    return stated_url if stated_url and (is_vouched_for or path_key(stated_url)) else None


class FileUrls(Urls):
    """A local file's links and ids, outside `w3c` mode."""

    def __init__(
        self,
        parsed: Parsed,
        file: LocalFile,
        stated_url: str | None,
        budget: Budget,
        diagnostics: Diagnostics,
        *,
        is_vouched_for: bool,
        is_data_file: bool,
    ) -> None:
        super().__init__(parsed, own_url(stated_url, is_vouched_for=is_vouched_for), budget, diagnostics)
        self._file = file
        self._stated_url = stated_url
        self._is_vouched_for = is_vouched_for
        self._is_data_file = is_data_file
        self._fragment_ids: set[str] = set()
        self._fragment_links: set[str] = set()

    @cached_property
    def base(self) -> str | None:
        element = next(iter(self._parsed.tree.select(BASE)), None)
        declared = None if element is None else self._resolved(element.attr("href") or "", self._page_url)
        return declared if iris.is_web_url(declared) else self._page_url

    @cached_property
    def own_iri(self) -> str:
        if self._is_vouched_for and self.base and path_key(self.base):
            return iris.without_fragment(self.base)
        return self._file.name

    @property
    def parser_base(self) -> str:
        return iris.STAND_IN_BASE

    def resolve(self, reference: str) -> str | None:
        if iris.is_plain_web_url(reference):
            return reference
        self._budget.spend(len(self.base or self._stated_url or ""))
        iri = self._resolved(reference, self.base)
        if not iri and reference.strip().startswith("#"):
            self._fragment_links.add(reference.strip())
        return iri

    def _resolved(self, reference: str, base: str | None) -> str | None:
        text = reference.strip()
        if text.startswith(("/", "\\")):
            base = base or self._stated_url
        elif _BROWSER_FOLDER.match(text):
            base = None
        return iris.resolve(reference, base)

    def resolve_id(self, reference: str) -> str | None:
        text = reference.strip()
        if not text or text[0] == "#":
            if text:
                self._fragment_ids.add(text)
            self._budget.spend(len(self.own_iri))
            own_id = self.own_iri + iris.escape_reference(text)
            if self.own_iri == self._file.name:
                self.relative_ids[own_id] = text
            return own_id
        if (iri := self.resolve(reference)) or not self.lacks_base_for(reference):
            return iri
        other_file = iris.resolve(text, self._file.url) if self._is_data_file and text[0] not in "/\\" else None
        iri = name_of(other_file) if other_file else f"{self._file.name}?{iris.escape_reference(text)}"
        self.relative_ids[iri] = text
        return iri

    def restore(self, iri: str) -> str:
        reference = iris.relative_to_stand_in(iri)
        return iri if reference is None else self.resolve_id(reference) or reference

    def other_spellings(self) -> dict[str, str]:
        spellings = {}
        for fragment in self._fragment_ids:
            own = self.own_iri + iris.escape_reference(fragment)
            for page in filter(None, (self._stated_url, self.base)):
                for full in (
                    iris.without_fragment(page) + iris.escape_reference(fragment),
                    iris.resolve(fragment, page),
                ):
                    if full and full != own:
                        spellings[full] = own
            if fragment in self._fragment_links:
                spellings[fragment] = own
        return spellings
