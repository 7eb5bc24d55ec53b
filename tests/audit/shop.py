"""A shop made from templates, three of which have a mistake. `python -m tests.audit.shop FOLDER PAGES` writes it."""

import sys
from pathlib import Path

from tests.support import script

PER_LIST = 50


def layout(title, body):
    return f'<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>\n<h1>{title}</h1>\n{body}\n'


def product(number):
    """Its price is as people read it."""
    colour = '<p itemprop="colour">Red</p>' if number == 7 else ""
    return f"""<div itemscope itemtype="https://schema.org/Product">
  <h2 itemprop="name">Kettle {number}</h2>{colour}
  <img itemprop="image" src="/images/{number}.jpg" alt="">
  <div itemprop="offers" itemscope itemtype="https://schema.org/Offer">
    <span itemprop="price">${number + 10}.50</span>
    <meta itemprop="priceCurrency" content="USD">
    <link itemprop="availability" href="https://schema.org/InStock">
  </div>
</div>"""


def recipe(number):
    """Its time is in words."""
    image = {} if number % 10 == 3 else {"image": f"/images/tea-{number}.jpg"}
    return script({"@type": "Recipe", "name": f"Tea {number}", "totalTime": f"{number % 9 + 2} minutes", **image})


def post(number):
    """One of its properties is misspelt."""
    date = "2025-02-30" if number == 2 else "2025-03-04T08:00:00Z"
    return script({"@type": "BlogPosting", "headline": f"Notes {number}", "datePublished": date, "auhtor": "The desk"})


def shop(size, **templates):
    """The pages by path."""
    sections = {"products": (product, 0.55), "recipes": (recipe, 0.25), "blog": (post, 0.17)}
    pages = {
        f"{section}/{number}.html": layout(f"{section} {number}", templates.get(section, template)(number))
        for section, (template, share) in sections.items()
        for number in range(int(size * share))
    }
    links = [f'<a href="/{path}">{path}</a>\n' for path in pages]
    lists = {
        f"lists/{start // PER_LIST}/index.html": layout("List", "".join(links[start : start + PER_LIST]))
        for start in range(0, len(links), PER_LIST)
    }
    others = {f"help/{number}.html": layout("Help", "") for number in range(size - len(pages) - len(lists) - 1)}
    home = "".join(f'<a href="/{path.removesuffix("index.html")}">More</a>\n' for path in (*lists, *others))
    return {
        "index.html": layout("Shop", script({"@type": "WebSite", "name": "Shop"}) + home),
        **lists,
        **others,
        **pages,
    }


def write(folder, pages):
    folder = Path(folder)
    for path, html in pages.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(html, "utf-8")
    return folder


if __name__ == "__main__":
    write(sys.argv[1], shop(int(sys.argv[2])))
