"""All the rules and their checks. One is listed by being declared in a module of this folder, or of core/rules/."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from md2rdf.core import rules as reading_rules
from md2rdf.core.findings import Rule
from md2rdf.validation import rules
from md2rdf.validation.rules.checks import Explanation, PageCheck, SiteCheck, StatementCheck


class Catalogue:
    def __init__(self, modules: Iterable[str]) -> None:
        declared = {id(each): each for name in modules for each in vars(import_module(name)).values()}.values()
        self.rules = {each.code: each for each in declared if isinstance(each, Rule)}
        self.explanations = {
            rule.code: each for each in declared if isinstance(each, Explanation) for rule in each.rules
        }
        self.page_checks = [each for each in declared if isinstance(each, PageCheck)]
        self.site_checks = [each for each in declared if isinstance(each, SiteCheck)]
        checks = [each for each in declared if isinstance(each, StatementCheck)]
        self._by_text = [(check.when, check) for check in checks if check.when]
        self._by_property: defaultdict[str, list[StatementCheck]] = defaultdict(list)
        for check in checks:
            for name in check.properties:
                self._by_property[name].append(check)

    def checks_for_text(self, text: str) -> list[StatementCheck]:
        """Those that apply to this text, whatever its property."""
        return [check for applies, check in self._by_text if applies(text)]

    def checks_for_property(self, name: str) -> list[StatementCheck]:
        return self._by_property.get(name, [])


@cache
def catalogue(*more_modules: str) -> Catalogue:
    """Tests name modules with rules of their own."""
    own = [each.name for at in (reading_rules, rules) for each in iter_modules(at.__path__, f"{at.__name__}.")]
    return Catalogue([*(name for name in own if name != __name__), *more_modules])


RULES = catalogue().rules
