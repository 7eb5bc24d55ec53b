"""The server ends work on a page that nobody waits for."""

import signal
import sys
import threading
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

import httpx2
import psutil
import pytest
from starlette.responses import Response

from md2rdf.workbench import isolation
from tests.support import busy_child, has_ended, item, meta, serving, wait_until

OFFER = item("Offer", meta("price", "$5"), 'itemprop="offers"')
SLOW = "".join(item("Product", meta("nmae", number) + OFFER) for number in range(20_000))
PARK = item("Park", meta("nmae", "Oak"))


def asking(url, path, body):
    """A connection that has sent its request and does not wait for the response."""
    connection = HTTPConnection("127.0.0.1", httpx2.URL(url).port)
    connection.request("POST", path, body)
    return closing(connection)


def findings_of_a_small_page(url):
    return httpx2.post(url + "ui/inspect", content=PARK, trust_env=False, timeout=60).json()["findings"]


def test_a_validation_ends_when_its_client_hangs_up():
    with serving() as (url, server):
        with asking(url, "/api/validate?profile=rich-results", SLOW):
            worker = busy_child(server.pid, seconds=2)
        wait_until(lambda: has_ended(worker), 20)
        assert findings_of_a_small_page(url)


def test_a_spare_worker_waits_beside_a_busy_one():
    with serving() as (url, server), asking(url, "/ui/inspect", SLOW):
        wait_until(lambda: len(psutil.Process(server.pid).children()) == 2)
        assert not any(map(has_ended, psutil.Process(server.pid).children()))


def test_a_small_check_that_is_refused_keeps_its_worker():
    with serving() as (url, server):
        findings_of_a_small_page(url)
        workers = psutil.Process(server.pid).children()
        assert httpx2.post(url + "ui/inspect", content="Words", trust_env=False, timeout=60).status_code == 422
        assert findings_of_a_small_page(url)
        assert workers
        assert not any(map(has_ended, workers))


def test_abandoned_work_that_is_brief_is_left_to_finish(monkeypatch):
    monkeypatch.setattr(isolation, "_GRACE_SECONDS", 60)
    (stop := threading.Event()).set()
    assert isolation.response_from_a_process(partial(Response, "done"), stop).body == b"done"


def test_a_bug_in_a_worker_reaches_the_log_with_its_traceback():
    with pytest.raises(RuntimeError, match=r"(?s)Traceback.*ValueError"):
        isolation.response_from_a_process(partial(int, "oak"), threading.Event())


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_the_work_and_says_nothing():
    with serving() as (url, server), asking(url, "/ui/inspect", SLOW):
        worker = busy_child(server.pid, seconds=2)
        server.send_signal(signal.SIGINT)
        assert (server.wait(20), server.stderr.read().strip()) == (130, "")
        assert has_ended(worker)
