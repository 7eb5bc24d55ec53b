"""Templates are no pages, and the recipes in docs/guides/gating-releases.md work on a real generator's project."""

import json
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import md2rdf
from tests.audit.commands import command
from tests.audit.shop import write
from tests.support import ROOT, item, meta, script

MANUAL = (ROOT / "docs/guides/gating-releases.md").read_text("utf-8")


def article(members):
    return script(f'{{"@context": "https://schema.org", "@type": "Article", {members}}}')


@pytest.mark.parametrize(
    "html",
    [
        article('"headline": {{ page.title | jsonify }}'),
        article('"datePublished": "{{ page.date | date: "%Y" }}"'),
        article('{% if page.title %}"headline": "Tea",{% endif %} "name": "Tea"'),
        article('"headline": <?php echo json_encode($title); ?>'),
        article('"datePublished": "<%= post.date %>"'),
        script("{{ schema | tojson }}"),
        item("Offer", meta("price", "{{ price }}")),
        item("Offer", '<b itemprop="price">${{ price }}</b>'),
        item("Offer", meta("priceCurrency", "${shop.currency}")),
        item("Offer", '<link itemprop="availability" href="https://schema.org/{{ stock }}">'),
        item("{{ type }}"),
        item("Offer", meta("{{ name }}", "1")),
    ],
)
def test_a_finding_that_a_template_causes_says_so_and_is_not_fixed(html):
    findings = md2rdf.validate(md2rdf.extract(html, "https://shop.example/")).findings
    problems = [finding for finding in findings if finding.severity != "info"]
    assert problems
    assert [each.message for each in problems if "built site" not in (each.hint or "")] == []
    assert md2rdf.fix(html) == html


@pytest.mark.parametrize(
    "html",
    [
        "{% block offer %}" + item("Offer", '<meta class="{{ a }}" itemprop="price" content="$5">') + "{% endblock %}",
        '<b itemprop="name" class="{{ a }}">Tea</b>',
        script('{{"@type": "Article", "name": "Tea"}}'),
    ],
)
def test_other_findings_blame_no_template(html):
    findings = md2rdf.validate(md2rdf.extract(html)).findings
    assert any(finding.severity != "info" for finding in findings)
    assert not any("built site" in (finding.hint or "") for finding in findings)


ARTICLE_TEMPLATE = """<!DOCTYPE html><meta charset="utf-8"><title>{{ article.title }}</title>
<script type="application/ld+json">
{"@context": "https://schema.org", "@type": "BlogPosting", "headline": {{ article.title | tojson }},
 "datePublished": "{{ article.date.isoformat() }}"}
</script>{{ article.content }}"""


def status_of(recipe, key):
    """Runs the recipe's commands as far as the first that fails."""
    [block] = [each for each in re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL) if each.startswith(f"# {recipe}")]
    commands = re.findall(rf"{key}: ((?:pelican|md2rdf) .*)", block)
    assert len(commands) == 2
    for each in commands:
        if status := subprocess.run([sys.executable, "-m", *shlex.split(each)], capture_output=True).returncode:
            return each.split()[0], status
    return None


def test_the_recipes_on_a_pelican_project():
    project = {
        "pelicanconf.py": 'TIMEZONE = "UTC"\nTHEME_TEMPLATES_OVERRIDES = ["templates"]\n'
        'ARTICLE_SAVE_AS = "posts/{slug}.html"',
        "content/tea.md": "Title: Tea\nDate: 2025-03-04\n\nHot.",
        "templates/article.html": ARTICLE_TEMPLATE,
        "md2rdf.toml": '[[pages]]\nmatch = "posts/**"\nexpect = ["BlogPosting"]',
    }
    write(".", project)
    assert status_of(".pre-commit-config.yaml", "entry") is None
    write(".", {"templates/article.html": "{{ article.content }}"})
    assert status_of(".github", "run") == ("md2rdf", 1)
    results = json.loads(Path("md2rdf.sarif").read_bytes())["runs"][0]["results"]
    assert [each["ruleId"] for each in results if each["level"] == "error"] == ["missing-expected"]


def test_the_hook_for_plain_files_leaves_out_templates():
    pattern = re.search("exclude: (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))[1]
    paths = ["themes/a/templates/b.html", "_layouts/post.html", "_includes/a.html", "index.html", "my-themes/a.html"]
    assert [path for path in paths if not re.search(pattern, path)] == ["index.html", "my-themes/a.html"]


def test_the_manuals_settings_are_valid():
    [text] = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/reference/settings.md").read_text("utf-8"), re.DOTALL)
    write(".", {"md2rdf.toml": text, "site/products/index.html": "<p>All</p>", "site/products/a.html": "<p>One</p>"})
    assert tomllib.loads(text)["baseline"]
    assert "2 errors, 1 note in 2 pages" in command("validate", "site", "--no-baseline", status=1).stdout
