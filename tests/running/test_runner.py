"""One runner for every command."""

import multiprocessing
import os
import subprocess
import sys
import time

import psutil
import pytest

import md2rdf
from md2rdf.running.pool import Ready
from md2rdf.running.runner import Workers, mapped
from md2rdf.sources.source import Source
from tests.support import EXAMPLES, item, meta, run, wait_until


def slow_when_even(number):
    time.sleep(0.02 if number % 2 == 0 else 0)
    return number


def dies_at_three(number):
    if number == 3:
        os._exit(1)
    return number


def process_id(seconds):
    time.sleep(seconds)
    return os.getpid()


@pytest.mark.parametrize("count", [1, 3])
def test_results_keep_their_order(count):
    items = [Ready("ready") if number == 5 else number for number in range(20)]
    assert list(mapped(slow_when_even, items, Workers(count), str)) == [*range(5), "ready", *range(6, 20)]


def test_a_workers_death_costs_only_its_item():
    results = mapped(dies_at_three, [1, 3, 2, 3, 4], Workers(2), lambda item: f"lost {item}")
    assert list(results) == [1, "lost 3", 2, "lost 3", 4]


def test_items_are_taken_only_a_little_ahead_and_workers_end_with_the_run():
    items = iter(range(1_000_000))
    results = mapped(slow_when_even, items, Workers(2), str)
    assert next(results) == 0
    results.close()
    assert next(items) < 100
    assert multiprocessing.active_children() == []


def test_only_long_work_moves_to_a_pool(monkeypatch):
    monkeypatch.setattr("md2rdf.running.runner.cores", lambda: 2)
    monkeypatch.setattr("md2rdf.running.runner._SECONDS_WORTH_SPAWNING", 0.5)
    assert set(mapped(process_id, [0] * 5, Workers(None), str)) == {os.getpid()}
    assert list(mapped(process_id, [0, 0.6, 0], Workers(None), str))[-1] != os.getpid()


# pytest's own process may have threads, so these run in a new one. Only a fork has what the parent imported.
TWO_WORKERS = """
import colorsys, threading, time
from md2rdf.running.runner import Workers, mapped
{before}
is_warm = "'colorsys' in __import__('sys').modules"
results = mapped(eval, [is_warm] * 2, Workers(2, isolated={isolated}), str)
print(next(results), next(results), flush=True)
{after}
"""
only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems never fork")


@only_on_linux
@pytest.mark.parametrize(
    ("before", "isolated", "forks"),
    [
        ("", False, True),
        ("", True, False),
        ("threading.Thread(target=time.sleep, args=[60], daemon=True).start()", False, False),
    ],
)
def test_workers_start_warm_only_where_a_fork_is_safe(before, isolated, forks):
    program = TWO_WORKERS.format(before=before, isolated=isolated, after="")
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == f"{forks} {forks}\n"


@only_on_linux
def test_forked_workers_end_when_their_parent_is_killed():
    program = TWO_WORKERS.format(before="", isolated=False, after="time.sleep(60)")
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        workers = psutil.Process(parent.pid).children()
        parent.kill()
    assert len(workers) == 2
    wait_until(lambda: all(map(has_ended, workers)), seconds=20)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_python_api_starts_no_process(monkeypatch):
    monkeypatch.setattr("md2rdf.running.runner.in_pool", None)
    monkeypatch.setattr("md2rdf.running.runner._SECONDS_WORTH_SPAWNING", 0)
    assert len(list(md2rdf.read(EXAMPLES))) == 4
    assert len(md2rdf.query("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }", EXAMPLES)) == 4


PYTHON_ROUTES = {
    "read": lambda **given: len(list(md2rdf.read(EXAMPLES, **given))),
    "table": lambda **given: len({row["page"] for row in md2rdf.table("Thing", EXAMPLES, columns="name", **given)}),
    "query": lambda **given: len(md2rdf.query("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }", EXAMPLES, **given)),
}


@pytest.mark.parametrize("count_pages", PYTHON_ROUTES.values(), ids=PYTHON_ROUTES)
def test_a_bug_on_one_page_costs_a_python_caller_only_that_page(count_pages, monkeypatch):
    record, first = Source.record, next(md2rdf.read(EXAMPLES)).name

    def failing_on_the_first_page(source, options):
        if (page := record(source, options)).graph.name == first:
            raise KeyError("a bug")
        return page

    monkeypatch.setattr(Source, "record", failing_on_the_first_page)
    errors = []
    assert count_pages(on_error=lambda name, error: errors.append(error)) == 3
    assert [type(error.__cause__) for error in errors] == [KeyError]
    with pytest.raises(md2rdf.Error, match="md2rdf failed on this page"):
        count_pages()


@pytest.mark.parametrize("count_pages", PYTHON_ROUTES.values(), ids=PYTHON_ROUTES)
def test_the_inputs_are_closed_by_the_time_that_an_error_reaches_the_caller(count_pages, monkeypatch):
    closed = []

    def endless_crawl(*arguments):
        try:
            while True:
                yield Source("big.html", item("Product", meta("name", "Kettle")).encode(), None)
        finally:
            closed.append(True)

    monkeypatch.setattr("md2rdf.sources.inputs._files_and_responses", endless_crawl)
    with pytest.raises(md2rdf.LimitError) as kept:
        count_pages(limits=md2rdf.Limits(output_size=1))
    assert closed, kept


@pytest.mark.parametrize(
    ("command", "status"),
    [("convert --to json-ld", 2), ("items", 2), ("validate --format json", 2), ("validate --profile rich-results", 2)],
)
def test_the_bytes_are_the_same_for_any_number_of_jobs(command, status, tmp_path):
    for number in range(12):
        (tmp_path / f"{number}.html").write_text(item("Offer", meta("price", f"${number}") + meta("nmae", "a")))
    (tmp_path / "5.html").write_bytes(b"%PDF-1.4")
    one, three = (run(*command.split(), tmp_path, "--jobs", jobs, status=status) for jobs in (1, 3))
    assert (one.stdout, one.stderr) == (three.stdout, three.stderr)
