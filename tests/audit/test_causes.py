from tests.audit.commands import BAD_DATE, BAD_PRICE, command, report
from tests.audit.shop import write
from tests.support import item, meta, script

SITE = {
    **{f"p/{number}.html": BAD_PRICE + "\n" + BAD_PRICE for number in range(5)},
    **{f"w/{number}.html": item("Recipe", meta("ingredients", "Tea")) for number in range(6)},
    "json.html": script({"@type": "Offer", "price": "$9.50"}),
    "date.html": BAD_DATE,
}


def test_one_rule_type_property_and_syntax_is_one_cause_and_errors_come_first():
    causes = report(write("site", SITE), status=1)["causes"]
    assert [(each["code"], each["syntax"], each["pages"], each["findings"], each["pattern"]) for each in causes] == [
        ("bad-price", "microdata", 5, 10, "/p/*.html"),
        ("bad-date", "microdata", 1, 1, "/date.html"),
        ("bad-price", "json-ld", 1, 1, "/json.html"),
        ("superseded-term", "microdata", 6, 6, "/w/*.html"),
    ]
    first = causes[0]
    assert (first["type"], first["property"], first["suggestion"], first["fixable"]) == ("Offer", "price", "9.50", 10)
    assert [example["input"][-6:] for example in first["examples"]] == ["0.html", "1.html", "2.html"]


def test_the_text_ends_with_what_summary_prints_alone():
    whole = command("validate", write("site", SITE), status=1).stdout
    summary = command("validate", "site", "--summary", status=1).stdout
    assert whole.endswith(summary)
    assert "^^^" not in summary
    assert summary.splitlines()[:2] == [
        "12 errors, 6 warnings in 13 pages",
        "     10  error    bad-price  Offer.price in Microdata, on 5 pages like /p/*.html",
    ]
    assert "findings are fixable with --fix\n" in summary


def test_a_summary_in_json_keeps_only_the_pages_that_failed():
    data = report(write("site", SITE), "nowhere.html", "--summary", status=2)
    assert ([page["input"] for page in data["pages"]], len(data["causes"])) == (["nowhere.html"], 4)


def test_formats_without_causes_refuse_a_summary():
    assert "sarif" in command("validate", write("site", SITE), "--summary", "--format", "sarif", status=2).stderr


def test_recommended_properties_are_one_line_for_people_and_apart_for_programs():
    write("site", dict.fromkeys(["a.html", "b.html"], script({"@type": "Recipe", "name": "Tea", "image": "/t.jpg"})))
    text = command("validate", "site", "--profile", "rich-results").stdout
    assert text.count("warning[missing-recommended]") == 2
    assert text.count("warning  missing-recommended") == 1
    causes = report("site", "--profile", "rich-results")["causes"]
    assert {"video", "author"} < {cause["property"] for cause in causes}
    lesser = command("validate", "site", "--profile", "rich-results", "--ignore", "missing-recommended:keywords").stdout
    assert ("keywords" in text, "keywords" in lesser, "author" in lesser) == (True, False, True)


def product(more=None, **offer):
    offer = {"@type": "Offer", "price": 5, "priceCurrency": "EUR"} | offer
    return script({"@type": "Product", "name": "Pot", "image": "/p.jpg", "offers": offer} | (more or {}))


def test_what_blocks_a_rich_result_comes_first_and_says_so():
    pages = {f"{number}.html": product({"colour": "red"}, price="$5" if number < 2 else 5) for number in range(4)}
    first, second, *_ = report(write("site", pages), "--profile", "rich-results", status=1)["causes"]
    assert (first["code"], first["blocks"]) == ("bad-price", ["Merchant listing", "Product snippet"])
    assert (second["property"], second["blocks"]) == ("colour", [])
    text = command("validate", "site", "--profile", "rich-results", "--summary", status=1).stdout
    assert text.splitlines()[2].strip() == "blocks Merchant listing and Product snippet on 2 pages"


def test_damaged_json_blocks_only_the_features_in_its_own_script():
    recipe = script({"@type": "Recipe", "name": "Tea", "image": "/t.jpg"})
    write("site", {"a.html": product() + recipe.replace('"/t.jpg"', '"/t.jpg",')})
    first = report("site", "--profile", "rich-results", status=1)["causes"][0]
    assert (first["code"], first["blocks"]) == ("repaired-json", ["Recipe"])


def test_a_cause_is_headed_by_its_commonest_value_and_shows_each_other_kind():
    prices = ["Call us", "$9.00", "$13.00", "$13.00", "$7.00"]
    write("site", {f"{number}.html": product(price=price, priceCurrency="USD") for number, price in enumerate(prices)})
    (cause,) = report("site", status=1)["causes"]
    assert ("$13.00" in cause["message"], cause["suggestion"]) == (True, "13.00")
    assert [example["value"] for example in cause["examples"]] == ["$13.00", "Call us", "$9.00"]
    assert 'also: price: "Call us"' in command("validate", "site", "--summary", status=1).stdout


def test_a_misspelt_property_is_one_cause_unless_the_misspelling_is_ignored():
    write("site", {"a.html": product().replace("priceCurrency", "pricecurrency")})

    def about_the_currency(*options):
        causes = report("site", "--profile", "rich-results", *options, status=1)["causes"]
        return [(each["code"], each["blocks"]) for each in causes if str(each["property"]).lower() == "pricecurrency"]

    assert about_the_currency() == [("unknown-property", ["Merchant listing"])]
    assert about_the_currency("--ignore", "unknown-property") == [("missing-required", ["Merchant listing"])]
