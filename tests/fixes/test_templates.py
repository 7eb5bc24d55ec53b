"""Code for a server or a script is known by one definition, and no fix changes what it could touch."""

from pathlib import Path

import pytest

import md2rdf
from tests.audit.commands import BAD_PRICE, command
from tests.support import assert_graph, codes, item, meta, script
from tests.validation.pages import report

CODE = [
    "{{ page.title }}",
    "{{{ title }}}",
    "{% trans title %}",
    "{# title #}",
    '{!! __("title") !!}',
    '{$title|escape:"html"}',
    "{if $title}",
    "${title}",
    "#{title}",
    "*{title}",
    "%%title%%",
    "%7B%7Btitle%7D%7D",
    "[[TITLE]]",
    "[[${title}]]",
    "[% title %]",
    "<%= title %>",
    '<?php echo t("title"); ?>',
    "<? echo $title ?>",
    '<!--#echo var="title" -->',
    '<esi:include src="/title"/>',
    '<c:out value="title"/>',
    "<cfoutput>#title#</cfoutput>",
    '#encodeForHTML("title")#',
    "#page.title#",
    '@Html.Raw(Model.Get("title"))',
    "@Model.Title",
    '@Localizer["title"]',
    "@json($title)",
    "@(title)",
    '$esc.html("title")',
    "[shop_title]",
    '[field name="title"]',
]
NOT_CODE = [
    "Brownies [gluten-free]",
    "He said [sic]",
    "#food #yum",
    "#food#yum",
    "desk@shop.example",
    "@john.doe",
    "$5.99",
    "50% off, 20% more",
    "https://a.example/?q={search_term}&f[by_size]=1",
    "[[1, 2]]",
]
START = '{"@context": "https://schema.org", "@type": "Park", '


@pytest.mark.parametrize("code", CODE)
def test_the_parser_the_rule_and_the_fixes_agree_on_what_is_code(code):
    bare = script(f'{START}"slogan": {code},\n"name": "A"}}')
    assert_graph(bare, '[a :Park; :name "A"] .')
    assert all("built site" in each.hint for each in report(bare).findings)
    assert codes(report(script({"@type": "Park", "name": code}))) == ["template-syntax"]
    for html in (bare, script(f'{START}"slogan": "{code}", "nmae": "A",}}')):
        assert md2rdf.fix(html) == html
        assert not any(each.fixable for each in report(html).findings)


@pytest.mark.parametrize("text", NOT_CODE)
def test_text_that_only_looks_like_code(text):
    html = script(f'{START}"slogan": "{text}", "nmae": "A"}}')
    assert codes(report(md2rdf.fix(html))) == []


@pytest.mark.parametrize("text", ["[shop_stars]", "[stars]", "[star-rating]", '[rating id="3"]'])
def test_a_shortcode_is_no_rating(text):
    [finding] = report(script({"@type": "Rating", "ratingValue": text})).findings
    assert (finding.severity, finding.property) == ("warning", "ratingValue")


@pytest.mark.parametrize(
    "html",
    [
        script(START + '<!--#include virtual="a.json" --> "name": "A"}'),
        script(START + '/*[[${name}]]*/ "name": "A"}'),
        script(START + '"name": "A",}').replace("<script", '<script th:inline="javascript"'),
        script(START + '"name": "A", "description": "' + "long " * 500 + '<?= $more ?>",}'),
        *(
            item("Offer", f'<b itemprop="price" {binding}>$19.99</b>')
            for binding in (
                'th:text="p.price"',
                'data-th-utext="p"',
                'v-text="p"',
                'x-html="p"',
                'ng-bind="p"',
                'data-bind="text: p"',
                '[textContent]="p"',
                ':content="p"',
                '[attr.content]="p"',
                'v-bind="attributes"',
                'tal:content="p"',
                'runat="server"',
                "{{ attributes }}",
            )
        ),
        item("Offer", '<b itemprop="price">$<i x-text="p">19.99</i></b>'),
        item("Offer", '<b itemprop="price">$19.99<!--#echo var="cents" --></b>'),
        item("Offer", '<meta itemprop="price" content="$5" th:content="p">'),
        "<?php\n" + "// filler\n" * 500 + "echo \"<p><b itemscope itemtype='https://schema.org/offer'>\";",
        '{% set all = "' + "filler " * 300 + "<b itemscope itemtype='https://schema.org/offer'>\" %}",
        "@model Shop\n" + script('{"@type": "Park", "name": "@name"}'),
        "<CFOUTPUT>" + "<p>filler" * 500 + script(START + '"name": "#name#",}') + "</CFOUTPUT>",
    ],
    ids=lambda html: html[-60:],
)
def test_what_code_could_touch_is_left(html):
    assert md2rdf.fix(html) == html


@pytest.mark.parametrize(
    "around",
    [
        "<?php include 'top.php'; ?>BAD<?php include 'end.php'; ?>",
        "<h1>{{ title }}</h1>BAD",
        '<p v-text="title"></p>BAD',
        script(START + '"name": "{{ name }}"}') + "BAD",
        "<style>\n@media print { p { width: 100% } }\n</style>BAD",
    ],
)
def test_markup_beside_code_is_still_fixed(around):
    bad = item("Offer", meta("price", "$5")) + script(START + '"name": "A",}')
    assert md2rdf.fix(around.replace("BAD", bad)) == around.replace("BAD", md2rdf.fix(bad)) != around


@pytest.mark.parametrize("name", ["a.cshtml", "a.blade.php", "a.CFM", "a.svelte", "a.html.twig"])
def test_a_file_that_is_named_as_a_template_is_left(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text(BAD_PRICE)
    done = command("validate", name, "--fix", status=1)
    assert Path(name).read_text() == BAD_PRICE
    assert "fixable" not in done.stdout
    assert "template" in done.stderr
    assert command("validate", name, "--diff", status=1).stdout == ""
