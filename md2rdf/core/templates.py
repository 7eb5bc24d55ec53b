"""The one definition of template syntax: code that a server or a script runs to make the page.

The JSON parser skips such code, the `template-syntax` rule reports it, and no fix changes what it could touch.
"""

import re
from collections.abc import Iterator
from functools import cache

from stringzilla import Str

_NAME = r"[A-Za-z_]\w{0,60}+"
_ARGUMENTS = r"(?:\((?:[^()\n]|\([^()\n]{0,200}+\)){0,200}+\)|\[[^\[\]\n]{1,200}+\])"
_STEP = rf"(?:(?:\.|->){_NAME}|{_ARGUMENTS})"
_RAZOR_OBJECT = "(?:Model|ViewBag|ViewData|Html|Url|Context|Request|item)"
_DIRECTIVE = "(?:if|elseif|for|foreach|while|switch|isset|unless)"

# Each pattern starts with a fixed character, which lets a search pass quickly over all the others.
_TAGS = (
    # Jinja, Liquid, Handlebars, Go and Vue. An object in doubled braces is only wrong JSON.
    r"""\{\{\{?+(?!\s*+"[^"]{0,80}+"\s*+:)(?:[^{]|\{(?!\{)){1,400}?\}\}+""",
    r"\{%(?:(?!\{%).){1,400}?%\}",
    r"\{#(?:(?!\{#).){1,400}?#\}",
    r"%7[Bb]%7[Bb].{1,200}?%7[Dd]%7[Dd]",
    # Blade and Smarty
    r"\{!!(?:(?!\{!!).){1,400}?!!\}",
    r"\{(?:\$[A-Za-z_]|/?(?:if|elseif|else|foreach|literal|include)(?=[ }])(?! *:))[^{}\n]{0,200}+\}",
    # JavaScript, JSP, Ruby and Thymeleaf
    r"\$!?\{[^{}]{1,400}+\}",
    r"#\{[^{}]{1,400}+\}",
    r"\*\{[\w.]{1,200}+\}",
    # PHP; ERB, EJS, ASP and JSP
    r"<\?(?:php|=|\s)(?:(?!<\?).)+?\?>",
    r"<%(?:(?!<%).)+?%>",
    # Server-side and edge-side includes, and the elements of ColdFusion, JSP, ASP.NET, FreeMarker and Blogger
    r"<!--(?:#[a-z]|esi\b)(?:(?!<!--).){0,400}?-->",
    r"</?(?i:cf[a-z]{2}|(?:esi|jsp|c|fmt|asp|data|b|\$?mt):[a-z]|[#@][a-z])[^<>]{0,400}+>",
    # Razor and Blade; ColdFusion; Velocity
    rf"@(?<![\w@]@)(?:{_RAZOR_OBJECT}{_STEP}++|(?:{_NAME}(?:\.{_NAME})*+|{_DIRECTIVE} )?{_ARGUMENTS}{_STEP}*+)",
    rf"@end(?:{_DIRECTIVE}|section|php)\b",
    rf"#{_NAME}{_STEP}++#",
    rf"\$(?<!\w\$)!?[a-z]\w{{0,60}}+(?=\.[A-Za-z]|->){_STEP}++",
    # The placeholders of content management systems, and Perl's Template Toolkit
    r"%%\w{1,200}+%%",
    r"\[\[(?:[A-Z*+~!]|\$)[^\[\]\n]{0,200}+\]\]",
    r"\[%[^\[\]]{1,400}?%\]",
    # A WordPress shortcode. Without an underscore or an attribute, it may be prose such as [sic].
    r"\[(?<![\w\]]\[)/?[a-z][a-z0-9-]{0,60}+"
    r"(?:_[\w-]{1,60}+(?: [^\[\]]{0,400}+)?| [\w-]{1,60}+=[^\[\]]{1,400}+)\](?!=)",
)
LONGEST_TAG = 410
"""Only a block of PHP or its like is longer; see `server_blocks`."""

# Razor, Blade, ColdFusion and Velocity mark code with a bare @, # or $, so any text in their files may be code.
_UNDELIMITED_LANGUAGE = re.compile(
    r"\n[ \t]*+(?:@(?:(?:model|using|inherits|inject|layout) [A-Za-z]|page\s*+[\"<@]|(?:extends|section)\(|php\b|\{)"
    r"|#(?:set|foreach|parse) ?\()"
)
_UNDELIMITED_MARKS = ('"@@context"', '"@@type"', "<cfoutput", "<CFOUTPUT", "<cfOutput")
_DIRECTIVES_END = 5000  # a file's directives come before its markup
_SERVER_BLOCKS = {
    ("<?php", "<?=", "<? ", "<?\n", "<?\r"): re.compile(r"<\?(?:php|=|\s).*?(?:\?>|\Z)", re.DOTALL),
    ("<%",): re.compile(r"<%(?:(?!<%).)*?%>", re.DOTALL),
    ("{%",): re.compile(r"\{%[-+ \n](?:(?!\{%).)*?%\}", re.DOTALL),
}
_TEMPLATE_SUFFIXES = tuple(
    """.astro .blade.php .cfc .cfm .cfml .cshtml .ejs .erb .ftl .ftlh .gohtml .handlebars .hbs .heex .j2 .jinja .jinja2
    .jsx .latte .liquid .mustache .njk .razor .svelte .tmpl .tpl .tsx .twig .vbhtml .vm .vue""".split()
)

_READ_ATTRIBUTE = "(?:content|datetime|href|src|value|lang|item(?:prop|type|id)|property|typeof|vocab|resource)"
_TEXT = "(?:u?text|html|innerhtml|innertext|textcontent|inline|replace|attr|attributes|object)"
_BINDING = re.compile(
    rf"""(?: th: | data-th- | v- | x- | wp- | data-wp- | tal: | : | v-bind: | x-bind: | bind: | \[ ) {_TEXT} \]?
       | (?: th: | data-th- | tal: | : | v-bind: | x-bind: | bind: | expr: | (?:data-)?ng-(?:attr-)? | data-wp-bind--
           | \[(?:attr\.)? ) {_READ_ATTRIBUTE} [\].\w]*
       | (?:data-)?ng-bind[\w-]* | data-bind | v-bind | x-bind | v-t | runat | wicket:id | asp-for | data-sly-[\w.]+
    """,
    re.VERBOSE,
)


@cache
def _tag() -> re.Pattern[str]:
    """Compiled on first use, since converting a sound page never needs it."""
    return re.compile("|".join(_TAGS), re.DOTALL)


def tag_at(text: str, offset: int) -> re.Match[str] | None:
    """The template tag that starts at this offset."""
    return _tag().match(text, offset)


def has_tag(text: str) -> bool:
    return _tag().search(text) is not None


def tags_in(text: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
    return _tag().finditer(text, start, len(text) if end is None else end)


def server_blocks(text: str, utf8: bytes) -> list[list[tuple[int, int]]]:
    """The spans of `<?php … ?>`, `<% … %>` and `{% … %}`, by kind. They may be long, and hold markup in strings."""
    searched = Str(utf8)  # far quicker than `in` on a whole page's text
    present = [pattern for openers, pattern in _SERVER_BLOCKS.items() if any(each in searched for each in openers)]
    return [[block.span() for block in pattern.finditer(text)] for pattern in present]


def is_binding(attribute: str) -> bool:
    """Whether an attribute, named in lower case, sets its element's text or an attribute that holds data."""
    return _BINDING.fullmatch(attribute) is not None


def may_have_code_anywhere(text: str, utf8: bytes) -> bool:
    """Whether the file is in a template language whose code cannot be told from text."""
    searched = Str(utf8)
    has_directive = _UNDELIMITED_LANGUAGE.search("\n" + text[:_DIRECTIVES_END]) is not None
    return has_directive or any(mark in searched for mark in _UNDELIMITED_MARKS)


def is_template_name(name: str) -> bool:
    """A saved page may end in .php or .jsp too, so only their content shows that such files are templates."""
    return name.lower().endswith(_TEMPLATE_SUFFIXES)
