"""A bounded load run on loopback, with 16 clients and real pages: python -m tests.benchmarks.server"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import psutil

from tests.benchmarks.measuring import family_megabytes
from tests.support import SHARED, real_pages, run, serving

CLIENTS, ROUNDS = 16, 5
QUERY = "SELECT ?type (COUNT(*) AS ?n) { ?item a ?type } GROUP BY ?type"

if __name__ == "__main__":
    pages = list(real_pages())
    with tempfile.TemporaryDirectory() as store:
        run("load", SHARED / "pages", "--store", store, "-q")
        with (
            serving("--store", store) as (url, process),
            httpx2.Client(base_url=url, trust_env=False, timeout=60) as client,
        ):

            def request(number):
                start, (base, html) = time.perf_counter(), pages[number]
                path = ("/api/convert", "/api/validate", "/api/convert", "/ui/inspect", "/sparql")[number % 5]
                body = {"data": {"query": QUERY}} if path == "/sparql" else {"params": {"base": base}, "content": html}
                return client.post(path, **body).status_code, time.perf_counter() - start

            for _ in range(ROUNDS):
                started = time.perf_counter()
                with ThreadPoolExecutor(CLIENTS) as pool:
                    statuses, times = zip(*pool.map(request, range(len(pages))), strict=True)
                print(
                    f"{len(times)} requests, {len(times) - statuses.count(200)} errors, "
                    f"{len(times) / (time.perf_counter() - started):.0f} a second, median "
                    f"{statistics.median(times):.2f} s, "
                    f"slowest {max(times):.1f} s, {family_megabytes(psutil.Process(process.pid)):.0f} MB"
                )
