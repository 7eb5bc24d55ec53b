"""Markup against what its page shows, and against another syntax."""

import json

import pytest

import md2rdf
from md2rdf.html import turbohtml_tree
from tests.support import BASE, script

CODES = ("differs-from-page", "conflicting-values")
RELATED = '<h2>You may also like</h2><div><a href="/pot">Pot</a> <span class="price">$3.50</span> <p>Sold out</p></div>'


def data(kind="Product", **properties):
    return script(json.dumps({"@context": "https://schema.org", "@type": kind, "name": "Kettle", **properties}))


def offer(price="49.90", currency="USD", **more):
    return data(offers={"@type": "Offer", "price": price, "priceCurrency": currency, **more})


def found(html, **keywords):
    return [each for each in md2rdf.validate(md2rdf.extract(html, BASE, **keywords)).findings if each.code in CODES]


def shown(markup, body, language="en"):
    """The source text of the other side of each finding."""
    html = f'<html lang="{language}"><body>{markup}<main><h1>Kettle</h1>{body}</main>'
    return [html[(span := each.related[0].span).column - 1 : span.end_column - 1] for each in found(html)]


@pytest.mark.parametrize(
    ("text", "currency", "price"),
    [
        ("$1,299.50", "USD", "1299.5"),
        ("1.299,50 €", "EUR", "1299.50"),
        ("1&nbsp;299,50&nbsp;zł", "PLN", "1299.50"),
        ("1\u202f299,50 €", "EUR", "1299.50"),
        ("CHF 1'299.50", "CHF", "1299.50"),
        ("1.299 kr.", "DKK", "1299"),
        ("1 299:-", "SEK", "1299"),
        ("€ 1.299,-", "EUR", "1299"),
        ("₹1,29,999", "INR", "129999"),
        ("Rs.500", "INR", "500"),
        ("¥1,299", "JPY", "1299"),
        ("１，２９９円（税込）", "JPY", "1299"),
        ("12,900원", "KRW", "12900"),
        ("₩12,900", "KRW", "12900"),
        ("1 299 руб.", "RUB", "1299"),
        ("R$ 1.299,50", "BRL", "1299.50"),
        ("Rp 129.000", "IDR", "129000"),
        ("١٢٩ ر.س", "SAR", "129"),
        ("34€95", "EUR", "34.95"),
        ("$34<sup>95</sup>", "USD", "34.95"),
        ("<b>1.234</b><b>,</b><sup>95</sup> €", "EUR", "1234.95"),
        ("<span>$</span> <span>34</span><span>.95</span>", "USD", "34.95"),
        ("Price: USD 34.95", "USD", "34.95"),
        ("34,95 € inkl. MwSt., zzgl. Versand", "EUR", "34.95"),
    ],
)
def test_a_price_is_read_in_any_way_of_writing_it(text, currency, price):
    assert shown(offer(price, currency), f"<p>{text}</p>") == []
    assert len(shown(offer("77.70", currency), f"<p>{text}</p>")) == 1


@pytest.mark.parametrize(
    "body",
    [
        "<p><del>$49.90</del><b>$39.90</b></p>",
        '<p><span style="text-decoration: line-through">$49.90</span> <b>$39.90</b></p>',
        '<p class="old-price">$49.90</p><p>$39.90</p>',
        "<p>Was $49.90, now <b>$39.90</b></p>",
        '<p class="regular-price">$49.90</p><p class="sale-price">$39.90</p>',
        "<dl><dt>RRP<dd>$49.90<dt>Our price<dd>$39.90</dl>",
        '<p><del>$49.90</del><span class="screen-reader-text">It cost $49.90.</span><ins>$39.90</ins></p>',
        "<p>Delivery: $4.95</p><p>$39.90</p>",
        "<p>$39.90</p><p>Free delivery over $49.90</p>",
        "<p>$39.90</p><p hidden>$49.90</p><!-- $49.90 --><script>'$49.90'</script>",
        "<p>$39.90</p>" + RELATED.replace("3.50", "49.90"),
        '<p>$39.90</p><aside>Pot $49.90</aside><a href="/lid">Lid $49.90</a>',
        "<P CLASS=price>$39.90",
        "<p><b>$39.90</b> <small>Save $10.00</small></p>",
        "<p>Free shipping · <b>$39.90</b> each</p>",
        '<p>$39.90</p><h2>For the kitchen</h2><ul><li><a href="/pot">Pot</a> $49.90</ul>',
    ],
)
def test_the_own_price_is_told_from_the_others(body):
    assert shown(offer(), body) == ["$39.90"]


@pytest.mark.parametrize(
    "body",
    [
        "",
        '<p class="price"></p><p>Delivery $4.95</p><p>$4.95 shipping</p><p>Save $10</p><p>+ $5.00</p>',
        "<p>Or 4 payments of $12.48</p><p>$4.16/month</p><p>Gift box: $3.00</p><p>Spend $75 and get a mug</p>",
        "<table><tr><th>Toimitusmaksu<td>$4.95</table>",
        "<p>Pristatymas</p><p>$4.95</p><p>$4.95 pristatymas</p><p>$5 gift card included</p><p>-$10.00</p>",
        '<h2>Taip pat</h2><h3>Puodas</h3><p class="price">$3.50</p>',
        "<h3>Shipping</h3><p>$4.95</p>",
        '<p class="price">$0.00</p>',
        "<p>€45.00</p>",
        '<p>4 x <span class="price">$12.48</span></p>',
        '<p class="price">$1.25M</p><p class="price">$1.25 million</p>',
        '<p class="price"><s>$49.90</s> $39.90 with code SPRING</p>',
        '<p class="price">Member price $39.90</p>',
        "<p>$58.00 CAD</p>",
        "<p>From $19.90</p>",
        "<p>$19.90 – $59.90</p>",
        "<p>$50</p>",
        "<p>$41.58 excl. tax</p><p>$49.90 incl. tax</p>",
        "<p>$39.90</p><select><option>Small<option>Large, $49.90</select>",
        "<p><del>$59.90</del></p>",
        '<p class="regular-price">$49.90</p><p>Members: $39.90</p>',
        RELATED,
        '<h2>Samankaltaiset</h2><div><a href="/pot">Pot</a><p class="price">$3.50</p></div>',
        '<ul><li><a href="/pot">Pot</a><p class="price">$3.50</p></li></ul>',
        '<div><a href="/lid">Lid</a> <span class="price">$3.50</span></div>',
        "<template><p>$39.90</p></template><noscript><p>$39.90</p></noscript>",
    ],
)
def test_no_evidence_against_a_price(body):
    assert shown(offer(), body) == []


@pytest.mark.parametrize(
    ("body", "wrong"),
    [
        ("<p>49,90 €</p>", ["49,90 €"]),
        ("<p>$49.90 CAD</p>", ["$49.90 CAD"]),
        ("<p><del>£59.90</del> £49.90</p>", ["£49.90"]),
        ("<p>$49.90</p>", []),
        ("<p>€50</p>", []),
        ("<p>€49.90</p><p>$49.90</p>", []),
        ("<p>€45.00</p><p>Gift box: €49.90</p>", []),
    ],
)
def test_the_very_same_amount_in_another_currency(body, wrong):
    assert shown(offer(), body) == wrong
    assert all(each.property == "priceCurrency" for each in found(f"<h1>Kettle</h1>{body}{offer()}"))


def test_a_price_above_the_name_counts_for_the_markup():
    page = '<body class="old-theme"><div class="cross">{}<h1>Kettle</h1><p>$39.90</p></div>'
    assert found(page.format("<p>$49.90</p>") + offer()) == []
    assert len(found(page.format("") + offer())) == 1


def test_any_offer_or_variant_may_be_the_one_shown():
    variants = [{"@type": "Product", "offers": {"@type": "Offer", "price": price}} for price in (20, 30)]
    spread = data(offers={"@type": "AggregateOffer", "lowPrice": 20, "highPrice": 30})
    for markup, right in ((data("ProductGroup", hasVariant=variants), "$30"), (spread, "$25")):
        assert shown(markup, f"<p>{right}</p>") == []
        assert shown(markup, "<p>$45</p>") == ["$45"]


def test_a_list_price_in_the_markup_is_not_the_price():
    listed = {"@type": "UnitPriceSpecification", "price": 39.9, "priceType": "https://schema.org/StrikethroughPrice"}
    assert shown(offer(priceSpecification=listed), "<p>$39.90</p>") == ["$39.90"]


def test_only_the_thing_that_the_page_names_is_compared():
    assert found(f"<h1>All our pots and pans</h1><p>$39.90</p>{offer()}") == []
    other = data(name="Teapot", offers={"@type": "Offer", "price": 39.9})
    assert [each.value for each in found(f"<h1>Kettle</h1><p>$39.90</p>{other}{offer()}")] == ["49.90"]
    assert len(found(f"<title>Kettle | Pots</title><h1>Pots</h1><h2>Kettle</h2><p>$39.90</p>{offer()}")) == 1


def test_the_message_names_both_sides():
    [finding] = found(f"<h1>Kettle</h1>\n<p><s>$49.90</s> $39.90</p>\n{offer()}")
    assert finding.message == 'price: "49.90" is the former price, but the page shows "$39.90"'
    assert (finding.type, finding.line, finding.related[0].span.line, finding.severity) == ("Offer", 3, 2, "warning")


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_places_hold_however_the_file_was_saved(encoding, parser):
    head = f"<meta charset={encoding.removesuffix('-sig')}>"
    html = f"{head}\r\n<H1>Kettle</H1>\r\né.<P>39,90 €</P>\r\n{offer(currency='EUR')}"
    [finding] = found(html.encode(encoding), parser=parser)
    assert finding.related[0].span == (3, 6, 3, 13)


@pytest.mark.parametrize(
    ("in_stock", "sold_out"),
    [
        ("In stock", "Out of stock"),
        ("Only 3 left in stock!", "Sorry, this item is currently sold out."),
        ("<b>Availability:</b> 12 in stock", "Availability: 0 in stock"),
        ("$49.90 <span>In stock</span>", "$49.90<span>Sold out</span>"),
        ("Sofort lieferbar, in 2 Tagen bei dir", "Derzeit nicht auf Lager"),
        ("En stock", "ÉPUISÉ"),
        ("Disponible", "No disponible"),
        ("Op voorraad", "Tijdelijk uitverkocht"),
        ("В наличии", "Нет в наличии"),
        ("在庫あり", "在庫切れ"),
        ("재고 있음", "품절"),
        ("متوفر", "غير متوفر"),
    ],
)
def test_stock_in_several_languages(in_stock, sold_out):
    for marked, right, wrong in (("InStock", in_stock, sold_out), ("OutOfStock", sold_out, in_stock)):
        markup = offer(availability=f"https://schema.org/{marked}")
        assert (len(shown(markup, f"<p>{right}</p>")), len(shown(markup, f"<p>{wrong}</p>"))) == (0, 1)


@pytest.mark.parametrize(
    "body",
    [
        "<p>Uppselt</p>",
        "<p>Click and collect</p><p>Not available</p><table><tr><td>Red<td>Sold out</table>",
        "<p>Never out of stock</p><p>Gift wrap is not available</p><p>Out of stock in your store</p>",
        "<p>Size M: sold out</p><ul><li>42 <i>Sold out</i></ul><select><option>Sold out</select>",
        "<ul><li>S</li><li>M <i>Sold out</i></li></ul>",
        '<p style="display: none">Sold out</p>',
        '<span class="badge">Sold out</span><button>Add to cart</button>',
        "<p>In stock</p><p>Out of stock</p>",
        RELATED,
    ],
)
def test_no_evidence_against_stock(body):
    assert shown(offer(availability="InStock"), body) == []


@pytest.mark.parametrize("body", ["In stock: no", "In stock: 0", "Available 2027", "<dl><dt>In stock<dd>No</dl>"])
def test_what_only_looks_like_stock(body):
    assert shown(offer(availability="OutOfStock"), body) == []


def test_stock_beside_a_button():
    markup = offer(availability="InStock")
    assert shown(markup, "<p>Sold out</p><button>Add to cart</button>") == ["Sold out"]
    assert shown(markup, "<dl><dt>Stock<dd>Sold out</dl>") == ["Sold out"]
    assert shown(markup, "<button disabled>Sold out</button>") == ["Sold out"]
    assert shown(offer(availability="PreOrder"), "<p>Sold out</p>") == []


@pytest.mark.parametrize(
    "body",
    [
        "<h3>Leeds</h3><p>Out of stock</p>",
        '<span class="badge">Sold out</span><input type="submit" value="Add to cart">',
    ],
)
def test_sold_out_that_may_be_a_branchs_or_hidden(body):
    assert shown(offer(availability="InStock"), body) == []


def test_sold_out_below_its_own_heading_or_beside_a_disabled_button():
    markup = offer(availability="InStock")
    assert shown(markup, "<h3>Availability</h3><p>Sold out</p>") == ["Sold out"]
    assert shown(markup, '<p class="badge">Sold out</p><input type="submit" value="Buy" disabled>') == ["Sold out"]


def rated(value=4.9, **counts):
    return data(aggregateRating={"@type": "AggregateRating", "ratingValue": value, **(counts or {"reviewCount": 80})})


@pytest.mark.parametrize(
    ("markup", "text", "wrong"),
    [
        (rated(), "3.1 out of 5 (4 reviews)", ["ratingValue", "reviewCount"]),
        (rated(5), "3.1 out of 5 stars", ["ratingValue"]),
        (rated(), "3,1 von 5 Sternen, 80 Bewertungen", ["ratingValue"]),
        (rated(), "★★★☆☆ 3.1 (80 reviews)", ["ratingValue"]),
        (rated(), '<span class="rating">3.1</span>', ["ratingValue"]),
        (rated(), '4.9/5 <a href="#reviews">1,204 reviews</a>', ["reviewCount"]),
        (rated(ratingCount=80), "4.9 from 12 votes", ["ratingCount"]),
        (rated(), "3,1 von 5 Sternen</p><p>Versand 4,95 €", ["ratingValue"]),
        (rated(), "3.1 out of 5</p><p>Delivery $4.95", ["ratingValue"]),
        (rated(5), '3.1 out of 5 (80 reviews)</p><p class="review">Rated 5 out of 5', ["ratingValue"]),
        (rated(5), "5 out of 5</p><p>Comfort: 4.5 out of 5", []),
        (rated(), "Average rating: 3.1 out of 5, based on 4 reviews", ["ratingValue", "reviewCount"]),
        (rated(), "Model K | Read all 4 reviews", ["reviewCount"]),
        (rated(), "Comfort 3.5/5", []),
        (rated(), "Sold by Acme 4.2/5 (900 reviews)", []),
        (rated(), "Over 50 reviews", []),
        (rated(92, bestRating=100, reviewCount=80), "4.6 (80 reviews)", []),
        (rated(4.86), "4.9 out of 5 (82 reviews)", []),
        (rated(4.7), "4.5 stars", []),
        (rated(92, bestRating=100, reviewCount=80), "4.6 out of 5", []),
        (rated(ratingCount=80), "12 reviews", []),
        (rated(), "0.0 out of 5 (0 reviews)", []),
        (rated(), "1/5", []),
        (rated(), "Rated 3 out of 5 by a visitor", []),
        (rated(), "Holds 1.5 litres, 4 cups", []),
        (rated(), '<span class="seller">4.2/5 from 900 reviews</span>', []),
    ],
)
def test_ratings(markup, text, wrong):
    assert [each.property for each in found(f"{markup}<h1>Kettle</h1><p>{text}</p>")] == wrong


@pytest.mark.parametrize(
    ("language", "body", "wrong"),
    [
        ("en", "<p>Prep time: 15 minutes | Total time: 1 hr 30 mins</p>", []),
        ("en", "<p>Prep time: 45 minutes | Total time: 90 min</p>", ["45 minutes"]),
        ("en", "<dl><dt>Total<dd>2 hours</dl>", ["2 hours"]),
        ("en", "<p>Total time: 1 hour 5 minutes</p>", ["1 hour 5 minutes"]),
        ("de", "<p>Gesamtzeit 2 Stunden</p>", ["2 Stunden"]),
        ("fr", "<p>Temps total : 1h30</p>", []),
        ("en", "<p>Prep: 10-20 min</p><p>Total: 30 min, plus chilling</p><p>Cook for 5 minutes.</p>", []),
        ("en", "<p>5 min</p><p>Prep</p><p>40 min</p><p>Cook</p>", []),
        ("en", "<p>Cooking time: 90 min</p>", []),
        ("en", "<p>A story.</p>" * 99 + "<h2>Kettle</h2><p>Prep 40 min</p>", ["40 min"]),
    ],
)
def test_times(language, body, wrong):
    markup = data("Recipe", prepTime="PT15M", cookTime="PT75M", totalTime="PT1H30M")
    findings = found(f'<html lang="{language}">{markup}<h1>Kettle</h1>{body}')
    assert [each.related[0].message for each in findings] == [f'visitors see "{text}"' for text in wrong]


FIRST, SECOND = "Does it whistle?", "What's the longest time that it stays warm?"
ANSWER = "About an hour in a heated room."


@pytest.mark.parametrize(
    ("body", "missing"),
    [
        (f"<h2>{FIRST}</h2>", [SECOND]),
        (f"<h2>{FIRST}</h2><!-- <h2>{SECOND}</h2> -->", [SECOND]),
        ("<p>We sell kettles.</p>", [FIRST]),
        (f"<h2>{FIRST}</h2><details hidden>What&rsquo;s the <b>longest</b> time that it stays warm</details>", []),
        (f"<h2>{FIRST}</h2><h2>Warmth</h2><p>{ANSWER}</p>", []),
        (f"<h2>{FIRST}</h2><script>show({json.dumps(SECOND)})</script>", []),
        ('<div id="app"></div>', []),
    ],
)
def test_questions(body, missing):
    questions = [
        {"@type": "Question", "name": name, "acceptedAnswer": {"@type": "Answer", "text": text}}
        for name, text in ((FIRST, "Yes."), (SECOND, ANSWER))
    ]
    findings = found(f"{data('FAQPage', mainEntity=questions)}<h1>Questions</h1>{body}")
    assert [each.value for each in findings] == missing
    assert all(each.related for each in findings)


def microdata(price, name="Kettle", stock="InStock"):
    return f"""<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">{name}</h1>
<p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><b itemprop="price">{price}</b>
<link itemprop="availability" href="https://schema.org/{stock}"></p></div>\n"""


def tag(name, content):
    return f'<meta property="{name}" content="{content}">\n'


def test_two_syntaxes_conflict_on_the_side_that_is_not_shown():
    price, stock = found(microdata("39.90", stock="OutOfStock") + offer(availability="InStock"))
    assert price.message == 'price: JSON-LD gives this product "49.90", but Microdata gives "39.90"'
    assert (price.code, price.line, price.related[0].span.line) == ("conflicting-values", 4, 2)
    assert (stock.code, stock.property) == ("conflicting-values", "availability")
    assert found(microdata("49.9") + offer()) == found(microdata("39.90", "Teapot") + offer()) == []


def test_two_scripts_conflict_if_they_are_about_one_product():
    def described(price, **identity):
        return data(**identity, offers={"@type": "Offer", "price": price, "priceCurrency": "USD"})

    page = "<h1>Kettle</h1><p>$39.90</p>"
    for identity in ({"sku": "K-1"}, {"@id": "#kettle"}):
        [finding] = found(page + described("39.90", **identity) + described("49.90", **identity))
        assert finding.message == 'price: JSON-LD gives this product "49.90", but another script gives "39.90"'
    assert found(page + described("39.90", sku="K-1") + described("49.90", sku="K-2")) == []
    assert found(page + described("39.90") + described("49.90")) == []


@pytest.mark.parametrize(
    ("tags", "lines"),
    [
        (tag("product:price:amount", "39.90"), [1]),
        (tag("og:price:amount", "49,90"), []),
        (tag("product:price:amount", "0"), []),
        (tag("product:price:amount", "59.90") + tag("product:sale_price:amount", "49.90"), []),
        (tag("product:price:amount", "45") + tag("product:price:currency", "EUR"), []),
        (tag("og:price:amount", "39.90") + '<script>[{"price":3990,"size":"S"}]</script>', []),
        (tag("product:pretax_price:amount", "41.58"), []),
        (f"<!-- {tag('product:price:amount', '39.90')} -->", []),
    ],
)
def test_open_graph_against_the_markup(tags, lines):
    assert [each.line for each in found(tags + offer())] == lines


@pytest.mark.parametrize("profile", ["schemaorg", "rich-results"])
def test_the_page_is_parsed_once_and_only_as_far_as_its_data(monkeypatch, profile):
    sizes, parse = [], turbohtml_tree.parse
    monkeypatch.setattr(turbohtml_tree, "parse", lambda html, **more: sizes.append(len(html)) or parse(html, **more))
    head = '<meta charset="utf-8"><meta name="robots" content="noindex">' + tag("og:price:amount", "39.90")
    html = f"{head}{offer()}<body>{'<div>Menu</div>' * 2000}<h1>Kettle</h1><p>$39.90</p>".encode()
    assert set(CODES) <= {each.code for each in md2rdf.validate(md2rdf.extract(html, BASE), profile).findings}
    assert len(sizes) == 1
    assert sizes[0] < len(html) / 2
