"""All the rules by code. A rule is listed by being declared in a module of this folder, or of core/rules/."""

from importlib import import_module
from pkgutil import iter_modules

from md2rdf.core import rules as reading_rules
from md2rdf.core.findings import Rule
from md2rdf.validation import rules

RULES = {
    rule.code: rule
    for package in (reading_rules, rules)
    for module in iter_modules(package.__path__, f"{package.__name__}.")
    if module.name != __name__
    for rule in vars(import_module(module.name)).values()
    if isinstance(rule, Rule)
}
