from decimal import Decimal

import pytest

import md2rdf
from tests.support import script
from tests.things.test_shortcuts import main


@pytest.mark.parametrize(
    ("written", "servings"),
    [
        *(
            (each, 4)
            for each in (4, "4", "Serves 4.0", "4-6", "4 to 6 servings", "für 4 Personen", "４人分", "4 porções")
        ),
        *((each, 4) for each in (["4", "4 -6"], ["4", "2 pies"], "24 cookies (4 servings)", "4 (1 cup) servings")),
        *((each, 4) for each in ("between 4 and 6 servings", "4 ou 5 pessoas", "от 4 до 6 порций", "1 pie 4 servings")),
        *((each, None) for each in ("1,000 servings", "Serves 2 adults + 2 children")),
        ({"@type": "QuantitativeValue", "value": 4, "unitText": "people"}, 4),
        *((each, None) for each in (0, "1 loaf", ["2", "2 dozen"], "1 1/2 servings", "2.5 servings", "500 g", "2019")),
        *((each, None) for each in ("24 cookies (1 serving = 2)", "For 12 muffins", "Serving size: 1 cup")),
    ],
)
def test_servings(written, servings):
    assert main("Recipe", recipeYield=written).get("servings") == servings


@pytest.mark.parametrize(
    ("written", "calories"),
    [
        *((each, "250") for each in (250, "250 calories", "Calories: 250", "1046 kJ / 250 kcal", "1046 kJ", "250kcal")),
        *((each, "1200") for each in ("1,200 calories", "1.200 kcal", "1 200 kcal per serving")),
        *((each, "404.712") for each in ("404.712 calories", "404,712 kcal")),
        *((each, None) for each in ("0 kcal", "7031.58 g", "200-300 kcal", "200 to 300 kcal", "52 kcal per 100 g")),
        *((each, None) for each in ("200 bis 300 kcal", "200~300kcal", "90 calories from fat", "kJ 1046 kcal 250")),
        ("1046 кДж", "250"),
    ],
)
def test_calories(written, calories):
    found = main("Recipe", nutrition={"calories": written}).get("calories")
    assert repr(found) == repr(calories and Decimal(calories))


@pytest.mark.parametrize(
    "written",
    [
        "<p>Rinse &amp; dry.</p>\n<p>Boil\nit.</p><p><br></p>",
        "<ol><li>Rinse &amp; <b>dry</b>.<li>Boil it.<style>b{}</style></ol>",
        "&lt;p&gt;Rinse &amp;amp; dry.&lt;/p&gt;&lt;p&gt;Boil it.&lt;/p&gt;",
        "Rinse & dry.<BR>Boil it.",
        "Rinse & <a href='/dry'>dry</a>.\nBoil it.",
        "<p>Rinse & dry.</p>, <p>Boil it.</p>",
        "Step 1\nRinse & dry.\nStep 2\nBoil it.",
        "1: <p>Rinse & dry.</p> 2: <p>Boil it.</p>",
        ["Rinse &amp;amp; dry.", "<br>", {"@type": "HowToStep", "text": "<p>Boil<br>it.</p>"}],
        {"@type": "HowToStep", "text": "<p>Rinse & dry.</p><p>Boil it.</p>"},
    ],
)
def test_html_in_steps_becomes_text(written):
    assert main("Recipe", recipeInstructions=written).all("steps") == ["Rinse & dry.", "Boil it."]


def test_text_that_only_looks_like_html_stays():
    steps = ["Keep it <b and >a, or <5 °C.", "Add <your herb>."]
    assert main("Recipe", recipeInstructions=steps).all("steps") == steps


@pytest.mark.parametrize(
    "written",
    [
        ["Heat.", {"@type": "HowToSection", "name": "Sauce", "itemListElement": ["Melt.", {"text": "Stir."}]}],
        "<p>Heat.</p><h3>Sauce</h3><ul><li>Melt.</li><li>Stir.</li></ul>",
        ["Heat.", "<h3>Sauce</h3>", "Melt.", "<h3>Stir.</h3>"],
    ],
)
def test_each_step_has_its_section(written):
    recipe = main("Recipe", recipeInstructions=written)
    assert (recipe.all("steps"), recipe.all("step_sections")) == (["Heat.", "Melt.", "Stir."], ["", "Sauce", "Sauce"])


@pytest.mark.parametrize("columns", ["recipeIngredient", None])
def test_an_ingredient_is_a_line_with_its_amount(tmp_path, columns):
    ingredients = {
        "3/4 cup sugar": {"@type": "PropertyValue", "value": "3/4", "name": "sugar", "unitCode": "G21"},
        "2-3 g salt": {"name": "salt", "requiredQuantity": {"minValue": 2, "maxValue": 3, "unitText": "g"}},
        "2 eggs": {"name": "2 eggs", "value": 2},
        "1 cup rye": '1 cup <a href="/rye">rye</a>',
    }
    recipes = [{"@type": "Recipe", "recipeIngredient": each} for each in (list(ingredients.values()), "water")]
    (tmp_path / "a.html").write_text(script({"@graph": recipes}))
    rows = md2rdf.table("Recipe", tmp_path, columns=columns)
    assert [row["recipeIngredient"] for row in rows] == [list(ingredients), ["water"]]


@pytest.mark.parametrize("columns", ["recipeIngredient", None])
def test_one_text_with_all_the_ingredients_is_taken_apart(tmp_path, columns):
    written = ["2 eggs\n\n1 cup rye\nsalt", "<ul><li>2 eggs<li>1 cup rye<li>salt</ul>", "2\neggs", ["a\nb\nc", "d"]]
    (tmp_path / "a.html").write_text(script({"@graph": [{"@type": "Recipe", "recipeIngredient": x} for x in written]}))
    cells = [row["recipeIngredient"] for row in md2rdf.table("Recipe", tmp_path, columns=columns)]
    assert cells == [["2 eggs", "1 cup rye", "salt"]] * 2 + [["2\neggs"], ["a\nb\nc", "d"]]


@pytest.mark.parametrize(
    ("written", "steps"),
    [
        (
            "Add the nuts (if using).Sift the flour.Öl dazu.",
            ["Add the nuts (if using).", "Sift the flour.", "Öl dazu."],
        ),
        ("1. Set the oven to mark 2. Wait. 2. Bake.", ["1. Set the oven to mark 2. Wait.", "2. Bake."]),
        ("Add St.Louis ribs. See www.Ribs.example or ribs.example. 2 are enough.", None),
        ("Heat the oven. 2. Bake.", None),
    ],
)
def test_one_line_with_all_the_steps_is_cut_where_its_paragraphs_met(written, steps):
    assert main("Recipe", recipeInstructions=written).all("steps") == (steps or [written])
    assert main("Recipe", recipeInstructions=[written, "Eat."]).all("steps") == [written, "Eat."]
