"""The changes that `diff --ignore` accepts as intended."""

from collections.abc import Iterable

from md2rdf.audit.diff.changes import ChangeKey
from md2rdf.audit.paths import Globs, PagePath
from md2rdf.things.names import current_name


class IgnoredChanges:
    def __init__(self, texts: Iterable[str] = ()) -> None:
        """Each text is one name, or several with commas between them."""
        names = [name.strip() for text in texts for name in text.split(",") if name.strip()]
        self._paths = {name: Globs([name]) for name in names if name.startswith("/")}
        self._names = {name: ".".join(map(current_name, name.split("."))) for name in names}
        self.unused = dict.fromkeys(names)
        self.count = 0

    def covers(self, key: ChangeKey, path: PagePath) -> bool:
        """Also counts the change, if it is covered."""
        names = {key.type, key.property, f"{key.type}.{key.property}", "moved" if key.kind == "moved" else None}
        used = [given for given, name in self._names.items() if name in names]
        if key.what == "page" and key.kind != "moved":
            used += [given for given, globs in self._paths.items() if globs.match(path)]
        for given in used:
            self.unused.pop(given, None)
        self.count += bool(used)
        return bool(used)
