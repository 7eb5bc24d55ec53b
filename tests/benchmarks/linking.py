"""How linking grows from 5,000 to 50,000 made-up pages: python -m tests.benchmarks.linking"""

import json
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import command_cost
from tests.support import script, warc

SIZES = (5_000, 50_000)
MOST_TIMES, MOST_MEGABYTES = 12, 1000
SHOPS, WRITERS = 10, 200


def gtin(number):
    digits = f"200{number:09}"
    return digits + str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits)) % 10)


def page(number):
    """Every shop sells every product, one shop gives them all one id, and each page names a shop and a writer."""
    article, shop = divmod(number, SHOPS)
    site = f"https://shop{shop}.example/"
    url = f"{site}products/{article}"
    review = {"@type": "Review", "author": {"@type": "Person", "name": f"Writer no{article % WRITERS}"}}
    things = [
        {"@type": "Organization", "@id": site + "#shop", "name": f"Shop {shop}", "url": site},
        {"@type": "WebSite", "name": f"Shop {shop}", "url": site, "publisher": {"@id": site + "#shop"}},
        {"@type": "WebPage", "@id": url, "name": f"Buy item {article}", "url": url},
        {
            "@type": "Product",
            "@id": (url if shop else site) + "#product",
            "name": f"Item {article}",
            "url": url,
            "gtin13": gtin(article),
            "sku": str(article),
            "brand": f"Brand {article % 50}",
            "offers": {"@type": "Offer", "price": number % 90 + 10, "seller": {"@id": site + "#shop"}},
            "review": review,
        },
    ]
    return url, script({"@graph": things}).encode()


def measure(size, folder):
    archive, table = Path(folder, "pages.warc"), Path(folder, "products.jsonl")
    with archive.open("wb") as file:
        for number in range(size):
            file.write(warc([page(number)], gzipped=False))
    cost = command_cost("entities", "Product", archive, "-o", table)
    assert [len(json.loads(line)["pages"]) for line in table.read_text().splitlines()] == [SHOPS] * (size // SHOPS)
    print(f"{size:,} pages: {cost.seconds:.1f} s of CPU, {cost.megabytes:.0f} MB", flush=True)
    return cost


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (few, _), (many, megabytes) = (measure(size, folder) for size in SIZES)
    print(f"{many / few:.1f} times as long")
    sys.exit(0 if many / few <= MOST_TIMES and megabytes < MOST_MEGABYTES else "linking grows too fast")
