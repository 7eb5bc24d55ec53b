"""The line of a template that a finding probably comes from.

Templates are searched as text, and never parsed or run, so their language does not matter. Where a template names a
type, the element or the brackets around that name are the type's scope. A property belongs to the innermost scope.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from md2rdf.audit.entries import Entry
from md2rdf.core.encodings import decoded
from md2rdf.core.errors import SourceError, UsageError, cause
from md2rdf.core.findings import Finding, TemplateLine, details_of, with_origin
from md2rdf.core.rules.json_text import BROKEN_JSON, REPAIRED_JSON
from md2rdf.core.templates import tags_in
from md2rdf.html.excerpts import Excerpt
from md2rdf.validation.rules.rich_results import MISSING_RECOMMENDED, MISSING_REQUIRED

_LARGEST_TEMPLATE = 300_000
_INSTALLED_CODE = ("node_modules", "__pycache__")
_JSON_LD = "json-ld"
_ATTRIBUTES = {"microdata": ("itemtype", "itemprop"), "rdfa": ("typeof", "property")}
_ASSIGNED = r"""\s*+(?:=>|[=:])\s*+\\?"""
_JSON_TYPE = re.compile(r"""["']@@?type\\?["']\s*+(?:=>|[:=]|\]\s*+=)?\s*+(?:\[\s*+)?(?:\\?["'](\w++)\\?["'])?""")
_JSON_SCRIPT = re.compile(r"application/ld\+json", re.IGNORECASE)
_JSON_KEY = re.compile(r'"(\w++)"\s*+:')
_BRACKET = re.compile(r"[()\[\]{}]")
_TAG = re.compile(r"<(/?)([A-Za-z][\w:.-]*+)")
_WORD = re.compile(r"\w+")


class _Scope(NamedTuple):
    type: str | None
    """None if the template works it out."""
    named_at: int
    start: int
    end: int


class _Candidate(NamedTuple):
    origin: TemplateLine
    words: frozenset[str]
    """The words of its tag, or else of its line, that reach the page as they are."""
    scope: tuple[str, _Scope | None]


class _Template:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def scopes(self) -> dict[str, list[_Scope]]:
        """By syntax, in the order in which they start."""
        scopes = {syntax: self._element_scopes(attribute) for syntax, (attribute, _) in _ATTRIBUTES.items()}
        return scopes | {_JSON_LD: self._bracket_scopes()}

    def _element_scopes(self, attribute: str) -> list[_Scope]:
        """Each starts after its start tag, since a property in that tag belongs to the scope outside."""
        text, scopes = self.text, []
        for mark in re.finditer(rf"""(?i:\b{attribute}){_ASSIGNED}["']?(?:[\w:/.]*[:/])?(\w+(?=\\?["'\s>]))?""", text):
            start = max(text.find(">", mark.end()), mark.end())
            opening = _TAG.match(text, max(text.rfind("<", 0, mark.start()), 0))
            end = self._end_of_element(opening[2], start) if opening else len(text)
            scopes.append(_Scope(mark[1], mark.start(), start, end))
        return scopes

    def _end_of_element(self, name: str, start: int) -> int:
        depth = 1
        for tag in _TAG.finditer(self.text, start):
            if tag[2].lower() == name.lower():
                depth += -1 if tag[1] else 1
                if not depth:
                    return tag.start()
        return len(self.text)

    def _bracket_scopes(self) -> list[_Scope]:
        """Any kind of bracket will do, so that a PHP array or Hugo's `(dict …)` is a scope as a JSON object is."""
        marks = list(_JSON_TYPE.finditer(self.text))
        opened, pairs = [], [(0, len(self.text))]
        for bracket in _BRACKET.finditer(self.text) if marks else ():
            if bracket[0] in "([{":
                opened.append(bracket.start())
            elif opened:
                pairs.append((opened.pop(), bracket.start()))
        pairs += [(start, len(self.text)) for start in opened]
        around = (max(pair for pair in pairs if pair[0] <= mark.start() < pair[1]) for mark in marks)
        scopes = [_Scope(mark[1], mark.start(), *pair) for mark, pair in zip(marks, around, strict=True)]
        return sorted(scopes, key=lambda scope: scope.start)

    def owners(self, syntax: str, offset: int) -> list[_Scope]:
        """The innermost scope. It is there twice if two branches of the template give it different types."""
        around = [scope for scope in self.scopes[syntax] if scope.start <= offset < scope.end]
        return [scope for scope in around if scope.start == around[-1].start]

    def candidate(self, offset: int, scope: _Scope | None) -> _Candidate:
        start = self.text.rfind("\n", 0, offset) + 1
        line = self.text[start:].partition("\n")[0]
        for code in tags_in(line):
            line = line[: code.start()] + " " * len(code[0]) + line[code.end() :]
        line = _tag_around(line, offset - start)
        origin = TemplateLine(self.name, self.text.count("\n", 0, offset) + 1)
        return _Candidate(origin, frozenset(_WORD.findall(line)), (self.name, scope))


class Templates:
    def __init__(self, folders: Sequence[Path], pages: Iterable[str]) -> None:
        """`pages` are the run's inputs, which are not searched: a built page would match its own findings."""
        skipped = {Path(name).resolve() for name in pages}
        files: dict[Path, Path] = {}
        for folder in folders:
            if not folder.is_dir():
                raise UsageError(f"the templates must be a folder, and {folder} is none")
            # As in a site's generator, a template hides one with the same path in a later folder, such as a theme's.
            files = {file.relative_to(folder): file for file in _files_in(folder, skipped)} | files
        self._templates = [template for file in sorted(files.values()) if (template := _read(file))]
        if not self._templates:
            raise UsageError(f"there is no template in {', '.join(map(str, folders))}, apart from the inputs")
        self._candidates = cache(self._search)

    def traced(self, entry: Entry) -> Entry:
        findings = [with_origin(each, self._origin(each, entry.excerpt(each))) for each in entry.findings]
        return replace(entry, findings=findings)

    def _origin(self, finding: Finding, excerpt: Excerpt | None) -> TemplateLine | None:
        """None unless one place fits better than every other. Among several, the page's own line decides."""
        is_absent = finding.code in (MISSING_REQUIRED.code, MISSING_RECOMMENDED.code)
        syntax = details_of(finding).syntax
        name = None if is_absent else finding.property or _key_of_broken_json(finding, excerpt)
        candidates = self._candidates(syntax, finding.type, name)
        if not candidates and not finding.property:
            candidates = self._candidates(syntax, finding.type, None)
        if not candidates:
            return None
        line = _tag_around("".join(excerpt), len(excerpt.before)) if excerpt else ""
        words = set(_WORD.findall(line))
        most = max(len(each.words & words) for each in candidates)
        best = [each for each in candidates if len(each.words & words) == most]
        if "…" not in line:  # Only a whole line can show that a template's words are absent.
            best = [each for each in best if each.words <= words] or best
        if finding.type:
            best = [each for each in best if each.scope[1] and each.scope[1].type == finding.type] or best
        if is_absent and finding.property and len({each.origin.input for each in best}) == 1:
            # One template may repeat a line, as for the steps of a breadcrumb trail. Each copy needs the property.
            complete = {each.scope for each in self._candidates(syntax, finding.type, finding.property)}
            best = [each for each in best if each.scope not in complete][:1] or best
        return best[0].origin if all(each.scope == best[0].scope for each in best) else None

    def _search(self, syntax: str | None, kind: str | None, name: str | None) -> list[_Candidate]:
        if syntax is None or (syntax != _JSON_LD and syntax not in _ATTRIBUTES):
            return []
        if name:
            return self._with_property(syntax, kind, name)
        if kind:
            scopes = ((each, scope) for each in self._templates for scope in each.scopes[syntax])
            return [each.candidate(scope.named_at, scope) for each, scope in scopes if scope.type == kind]
        if syntax != _JSON_LD:
            return []
        # JSON that cannot be read has no type, so only a lone script can be named.
        scripts = [
            each.candidate(mark.start(), None) for each in self._templates for mark in _JSON_SCRIPT.finditer(each.text)
        ]
        return scripts if len(scripts) == 1 else []

    def _with_property(self, syntax: str, kind: str | None, name: str) -> list[_Candidate]:
        """The property's places within the type, and those whose type is worked out or is in another file."""
        pattern = _property_pattern(syntax, name)
        found = []
        for template in self._templates:
            for mark in pattern.finditer(template.text) if name in template.text else ():
                owners = template.owners(syntax, mark.start())
                if fitting := [scope for scope in owners if kind is None or scope.type in (kind, None)]:
                    found.append(template.candidate(mark.start(), fitting[0]))
                elif not owners and self._may_be_a_part(template, syntax, kind):
                    found.append(template.candidate(mark.start(), None))
        return found

    def _may_be_a_part(self, template: _Template, syntax: str, kind: str | None) -> bool:
        """For a property in no scope. Any script has keys like `name`, so for JSON-LD its file must name the type."""
        related = [template] if syntax == _JSON_LD else self._templates
        scopes = (scope for each in related for scope in each.scopes[syntax])
        return (kind is None and syntax != _JSON_LD) or any(scope.type in (kind, None) for scope in scopes)


def _key_of_broken_json(finding: Finding, excerpt: Excerpt | None) -> str | None:
    """The last key before the fault on its line. The usual fault is a variable that the template does not escape."""
    if not excerpt or finding.code not in (BROKEN_JSON.code, REPAIRED_JSON.code):
        return None
    keys = _JSON_KEY.findall(excerpt.before.rpartition("<script")[2])
    return keys[-1] if keys else None


def _tag_around(line: str, offset: int) -> str:
    """The text from the `<` before the offset to the next, so that a minified page's other tags do not count."""
    start = max(line.rfind("<", 0, offset + 1), 0)
    return line[start : start + 1] + line[start + 1 :].partition("<")[0]


def _property_pattern(syntax: str, name: str) -> re.Pattern[str]:
    name = re.escape(name)
    if syntax == _JSON_LD:
        # A key of JSON, Python, PHP or Ruby; one of Hugo's dict; and a bare one of JavaScript.
        return re.compile(rf"""["']{name}\\?["'](?:\s*+(?::|=>|\]\s*+=(?!=))|[ \t]++[.$("\w])|(?<![\w.$"'-]){name}:""")
    other_names = r"""(?:["'](?:[\w:/.#-]++\s++)*?)?"""
    return re.compile(rf"(?i:\b{_ATTRIBUTES[syntax][1]}){_ASSIGNED}{other_names}(?:[\w:/.]*[:/])?{name}(?![\w-])")


def _files_in(folder: Path, skipped: set[Path]) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise SourceError(f"cannot read {error.filename}: {cause(error)}")

    for parent, subfolders, names in os.walk(folder, onerror=refuse):
        subfolders[:] = [
            name
            for name in subfolders
            if name[0] != "." and name not in _INSTALLED_CODE and Path(parent, name).resolve() not in skipped
        ]
        files = (Path(parent, name) for name in names if name[0] != ".")
        yield from (file for file in files if file.is_file() and file.resolve() not in skipped)


def _read(file: Path) -> _Template | None:
    """None for what is no template, such as a picture or a bundle of scripts. Only ASCII names are searched for."""
    try:
        text = decoded(file.read_bytes(), None) if file.stat().st_size <= _LARGEST_TEMPLATE else ""
    except OSError as error:
        raise SourceError(f"cannot read {file}: {cause(error)}") from error
    name = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
    return _Template(name.as_posix(), text) if text and "\0" not in text else None
