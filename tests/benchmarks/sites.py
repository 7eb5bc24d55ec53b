"""What the site rules add to an audit, on the real sites and on a made-up shop of two sizes.

python -m tests.benchmarks.sites [PAGES]
"""

import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import md2rdf
from md2rdf.audit.checks import Checks
from md2rdf.validation.rules.catalogue import catalogue
from tests.benchmarks.measuring import command_cost
from tests.support import real_sites, script

BASE = "https://shop.example/"
PROFILES = ("schemaorg", "rich-results")


def seconds(folder, base, profile):
    start = time.process_time()
    md2rdf.validate_site(folder, base=base, profile=profile)
    return time.process_time() - start


def with_and_without(folder, base, profile, turns=2):
    """The best CPU seconds of each. They take turns, so a drift in speed hits both alike."""
    times = []
    for _ in range(turns):
        with patch.object(Checks, "site_checks", []):
            without = seconds(folder, base, profile)
        times.append((seconds(folder, base, profile), without))
    return tuple(map(min, zip(*times, strict=True)))


def command_seconds(folder, base, *options):
    """The whole command's CPU time, with its start-up and its report."""
    arguments = ["validate", folder, "--base", base, "--profile", "rich-results", "--fail-on", "never", *options]
    return command_cost(*arguments).seconds


def command_with_and_without(folder, base, turns=2):
    """A site rule collects nothing if its codes are ignored."""
    codes = ",".join(rule.code for check in catalogue().site_checks for rule in check.rules)
    times = [(command_seconds(folder, base), command_seconds(folder, base, "--ignore", codes)) for _ in range(turns)]
    return tuple(map(min, zip(*times, strict=True)))


def write_shop(folder, numbers):
    """One page in ten gives the shop another name, and no picture exists."""
    for number in numbers:
        url = f"{BASE}products/{number}/"
        shop = {"@type": "Organization", "@id": BASE + "#shop", "name": "Copper Works" if number % 10 else "My Store"}
        offer = {"@type": "Offer", "price": f"{number}.90", "priceCurrency": "EUR", "seller": shop}
        product = {"@type": "Product", "@id": url + "#it", "name": f"Pot {number}", "sku": f"P-{number}", "url": url}
        file = Path(folder, f"products/{number}/index.html")
        file.parent.mkdir(parents=True)
        text = "<p>It boils a litre in <b>three</b> minutes.</p>" * 500
        file.write_text(script(product | {"image": url + "pot.jpg", "offers": offer}) + text)


def on_real_sites():
    totals = {profile: [0, 0] for profile in ("command", *PROFILES)}
    for site, folder in real_sites():
        for profile, total in totals.items():
            if profile == "command":
                full, without = command_with_and_without(folder, site["base"])
            else:
                full, without = with_and_without(folder, site["base"], profile)
            total[:] = total[0] + full, total[1] + without
            print(f"{site['name']:10}{profile:14}{without:6.2f} s without, x{full / without:.2f} with")
    for profile, (full, without) in totals.items():
        print(f"{'all':10}{profile:14}{without:6.2f} s without, x{full / without:.2f} with")


def made_up_shop(pages):
    """One large shop is timed between ten small ones. No two have the same pages, so no cache favours the small."""
    with tempfile.TemporaryDirectory() as folder:
        sizes = [pages, *[pages] * 5, 10 * pages, *[pages] * 5]
        times = []
        for turn, size in enumerate(sizes):
            write_shop(Path(folder, str(turn)), range(turn * 10 * pages, turn * 10 * pages + size))
            times.append(seconds(Path(folder, str(turn)), BASE, "schemaorg"))
        large, small = times.pop(6), times[1:]  # the first turn pays for imports
        print(f"{10 * pages:,} pages take {large:.1f} s, x{large / fmean(small):.1f} the time of {pages}")
        tracemalloc.start()
        md2rdf.validate_site(Path(folder, "0"), base=BASE)
        print(f"peak memory with the report: {tracemalloc.get_traced_memory()[1] / pages / 1000:.1f} kB a page")


if __name__ == "__main__":
    on_real_sites()
    made_up_shop(int(sys.argv[1]) if sys.argv[1:] else 300)
