"""How a table's time grows with variants that point back at their group: python -m tests.benchmarks.variants"""

import tempfile
from pathlib import Path

from tests.benchmarks.measuring import command_cost
from tests.support import script

COUNTS = (200, 2_000, 20_000)


def page(count):
    group = {"@type": "ProductGroup", "@id": "#tee", "name": "Tee", "brand": "Good"}
    variants = (
        {"@type": "Product", "sku": f"T-{n}", "isVariantOf": {"@id": "#tee"}, "offers": {"@type": "Offer", "price": n}}
        for n in range(1, count + 1)
    )
    return script({"@graph": [group, *variants]})


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tee.html")
        for count in COUNTS:
            file.write_text(page(count))
            for options in ([], ["--per", "offer"]):
                seconds = command_cost("table", "Product", file, *options).seconds
                print(f"{count:,} variants, {' '.join(['table', *options])}: {seconds:.2f} s of CPU")


if __name__ == "__main__":
    main()
