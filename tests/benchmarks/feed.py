"""The time and memory that a large feed adds to the audit of a small shop.

python -m tests.benchmarks.feed [ITEMS]
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import command_cost
from tests.benchmarks.sites import BASE, write_shop

PAGES = 200
DESCRIPTION = "It boils a litre in three minutes. " * 30


def items(count):
    """Those past the shop's pages link to another site."""
    for number in range(count):
        link = f"{BASE if number < PAGES else 'https://outlet.example/'}products/{number}/?utm_source=feed"
        yield {
            "id": f"P-{number}",
            "description": DESCRIPTION,
            "link": link,
            "price": f"{number}.90 EUR",
            "availability": "in_stock",
            "gtin": str(4_000_000_000_000 + number),
        }


def write_rss(file, count):
    file.write('<rss xmlns:g="http://base.google.com/ns/1.0"><channel>\n')
    for item in items(count):
        file.write(f"<item>{''.join(f'<g:{name}>{text}</g:{name}>' for name, text in item.items())}</item>\n")
    file.write("</channel></rss>\n")


def write_tsv(file, count):
    file.write("\t".join(next(items(1))) + "\n")
    file.writelines("\t".join(item.values()) + "\n" for item in items(count))


def cost(folder, *options):
    seconds, megabytes = command_cost("validate", folder, "--base", BASE, *options)
    return f"{seconds:.1f} s of CPU, {megabytes:.0f} MB"


def main(count=100_000):
    with tempfile.TemporaryDirectory() as folder:
        write_shop(site := Path(folder, "site"), range(PAGES))
        print(f"no feed: {cost(site)}")
        for name, write in (("feed.xml", write_rss), ("feed.tsv", write_tsv)):
            with (path := Path(folder, name)).open("w") as file:
                write(file, count)
            print(f"{name}, {path.stat().st_size / 1e6:.0f} MB: {cost(site, '--feed', path)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
