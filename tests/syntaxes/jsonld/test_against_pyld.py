"""The fast path against PyLD on the real pages.

What `plain` changes on purpose is applied to PyLD's side alone, and by this file's own code, so a fault in ours shows.
"""

import json
import re
from decimal import Decimal
from urllib.parse import unquote, urljoin

import turbohtml
from pyld import ContextResolver, jsonld

import md2rdf
from tests.support import fingerprint, real_pages, script, shared, triples

XSD = "http://www.w3.org/2001/XMLSchema#"
URL_OR_PATH = re.compile(
    r"(?:[a-z-]+:(?!//[^/]*%)(?=\S)|[/#]|\w+/)(?!.*(?:[{}]|\shttps?://)).*|[\w-]+\.(?:jpg|png|html)"
)


class Triple:
    def __init__(self, *terms):
        self.triple = terms


def iri(text):
    """Only we percent-encode what is illegal."""
    return f"<{unquote(text)}>"


def literal(text, datatype, language):
    """Only we keep a number's digits."""
    return (
        f"{Decimal(text):.13e}" if datatype in (XSD + "double", XSD + "integer") else repr((text, datatype, language))
    )


def our_term(term):
    if hasattr(term, "datatype"):
        return literal(term.value, term.datatype.value, term.language)
    return str(term) if str(term).startswith("_:") else iri(term.value)


def their_term(term, base=None):
    """`base` is given for the value of a URL property."""
    if term["type"] != "literal":
        return iri(term["value"]) if term["type"] == "IRI" else term["value"]
    lines = re.split(r"\r\n|\r|\n", term["value"].strip())
    text = "\n".join(re.sub(r"[ \t\f]+", " ", line.strip()) for line in lines)
    if base and URL_OR_PATH.fullmatch(text):
        return iri(text if "://" in text else urljoin(base, text))
    return literal(text, term["datatype"], term.get("language"))


def test_the_fast_path_gives_pylds_graph():
    official = json.loads(shared("schemaorg-30.0/schemaorgcontext.jsonld").read_bytes())["@context"]
    url_terms = {term for term, rule in official.items() if isinstance(rule, dict) and rule.get("@type") == "@id"}
    uncoerced = {term: rule["@id"] if isinstance(rule, dict) else rule for term, rule in official.items()}
    cache, compared = {}, 0

    def load(url, options=None):
        """Terms take the scheme of the context's address."""
        context = json.loads(json.dumps(uncoerced).replace("http://schema.org/", url.split(":")[0] + "://schema.org/"))
        return {"contextUrl": None, "documentUrl": url, "document": {"@context": context}, "tag": "static"}

    for url, html in real_pages(lambda row: row["jsonld"]):
        for block in turbohtml.parse(html).select('script[type="application/ld+json"]'):
            page = md2rdf.extract(script(block.text), url, syntaxes="json-ld")
            if page.findings or re.search(r'"@context"\s*:\s*[\[{]', block.text):
                continue  # repaired, or not the fast path
            if re.search(r'"(?:@?id|@?type)"\s*:\s*"[^"]*\s[^"]*"|[{,]\s*"\w+ [\w ]*"\s*:', block.text):
                continue  # we percent-encode a space in an IRI; PyLD drops its triples
            options = {"base": url, "documentLoader": load, "contextResolver": ContextResolver(cache, load)}
            theirs = []
            for graph in jsonld.to_rdf(json.loads(block.text), options).values():
                for each in graph:
                    base = url if each["predicate"]["value"].partition("schema.org/")[2] in url_terms else None
                    terms = their_term(each["subject"]), their_term(each["predicate"]), their_term(each["object"], base)
                    theirs.append(Triple(*terms))
            ours = [Triple(*map(our_term, quad.triple)) for quad in triples(page.serialize("nt"))]
            assert fingerprint(ours) == fingerprint(theirs), url
            compared += 1
    assert compared > 580
