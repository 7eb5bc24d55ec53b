"""All the rules by code. A rule is listed by being declared in any module of this folder."""

from importlib import import_module
from pkgutil import iter_modules

from md2rdf.core import rules
from md2rdf.core.findings import Rule

RULES = {
    rule.code: rule
    for module in iter_modules(rules.__path__, f"{rules.__name__}.")
    if module.name != __name__
    for rule in vars(import_module(module.name)).values()
    if isinstance(rule, Rule)
}
