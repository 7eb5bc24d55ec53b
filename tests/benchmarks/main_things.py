"""How often a real page's main thing has the labelled values: python -m tests.benchmarks.main_things"""

from decimal import Decimal
from statistics import fmean

import md2rdf
from tests.support import index, real_pages


def labelled(folder):
    """Each page in the folder, with its labels."""
    labels = {row["url"]: row["truth"] for row in index("pages")}
    for url, html in real_pages(lambda row: row["path"].startswith(f"{folder}/")):
        yield md2rdf.extract(html, base=url), labels[url]


def price_f1():
    answers = []
    for page, labels in labelled("products"):
        product = page.main("Product")
        answers.append((product and product.get("price"), set(map(Decimal, labels["price"]))))
    precision = fmean(price in accepted for price, accepted in answers if isinstance(price, Decimal))
    recall = fmean(price in accepted for price, accepted in answers if accepted)
    return 2 * precision * recall / (precision + recall)


def spelling(text):
    """Scrapers differ in spaces, punctuation and case, so only letters and digits are compared."""
    return "".join(filter(str.isalnum, str(text))).lower()


def recipe_agreement():
    agrees = {"name": [], "ingredients": [], "minutes": []}
    for page, labels in labelled("recipes"):
        recipe = page.main()
        is_recipe = recipe is not None and "Recipe" in recipe.types
        if title := labels["title"]:
            agrees["name"].append(is_recipe and spelling(recipe.get("name")) == spelling(title))
        if lines := labels["ingredients"]:
            found = recipe.all("recipeIngredient") if is_recipe else []
            agrees["ingredients"].append(list(map(spelling, found)) == list(map(spelling, lines)))
        if minutes := labels["total_time"]:
            agrees["minutes"].append(is_recipe and recipe.get("minutes") == minutes)
    return {field: fmean(each) for field, each in agrees.items()}


if __name__ == "__main__":
    print(f"price F1: {price_f1():.3f}")
    for field, share in recipe_agreement().items():
        print(f"recipes' {field}: {share:.1%}")
    articles = [page.main("Article") is not None for page, _ in labelled("articles")]
    print(f"{sum(articles)} of {len(articles)} articles have a main article")
