import io
import subprocess
import sys

import django
import flask
import httpx2
import pytest
import requests
from django.conf import settings
from django.http import HttpResponse, StreamingHttpResponse
from django.test import Client
from django.urls import path

import md2rdf
from md2rdf.testing import assert_valid
from tests.support import item, meta

GOOD = item("Product", meta("name", "Crème") + '<a itemprop="url" href="kettle">it</a>')
BAD = item("Offer", meta("price", "$13.00"))
ANSWERS = {
    "good": (GOOD.encode(), 200, {"Content-Type": "text/html; charset=utf-8"}),
    "utf-16": (GOOD.encode("utf-16-le"), 200, {"Content-Type": "text/html; charset=utf-16le"}),
    "data": (
        '{"@context": "https://schema.org", "@type": "Product", "name": "Crème", "url": "kettle"}'.encode(),
        200,
        {"Content-Type": "application/ld+json"},
    ),
    "bad": (BAD.encode(), 200, {}),
    "bare": (b"<p>Hello", 200, {}),
    "gone": (GOOD.encode(), 404, {}),
    "moved": (GOOD.encode(), 302, {"Location": "/shop/good"}),
}


def django_view(request, name):
    body, status, headers = ANSWERS[name]
    return HttpResponse(body, status=status, headers=headers)


urlpatterns = [path("shop/<name>", django_view)]


def from_django(name):
    if not settings.configured:
        settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["localhost"], LOGGING_CONFIG=None)
        django.setup()
    return Client(headers={"Host": "localhost"}).get(f"/shop/{name}")


def from_flask(name):
    app = flask.Flask(__name__)
    app.add_url_rule("/shop/<name>", "shop", lambda name: ANSWERS[name])
    return app.test_client().get(f"/shop/{name}")


def from_httpx(name):
    body, status, headers = ANSWERS[name]
    transport = httpx2.MockTransport(lambda request: httpx2.Response(status, headers=headers, content=body))
    with httpx2.Client(transport=transport, trust_env=False) as client:
        return client.get(f"http://localhost/shop/{name}")


def from_requests(name):
    body, status, headers = ANSWERS[name]
    response = requests.Response()
    response.raw, response.status_code = io.BytesIO(body), status
    response.headers.update(headers)
    response.request = requests.Request("GET", f"http://localhost/shop/{name}").prepare()
    return response


each_client = pytest.mark.parametrize("get", [from_django, from_flask, from_httpx, from_requests])


@each_client
@pytest.mark.parametrize("name", ["good", "utf-16", "data"])
def test_a_response_gives_its_page_with_its_url_and_encoding(get, name):
    [product] = assert_valid(get(name), expect="Product").things("Product")
    assert (product.get("name"), product.get("url")) == ("Crème", "http://localhost/shop/kettle")


@each_client
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bad", r"(?s)http://localhost/shop/bad:1:\d+: error\[bad-price\].*\^{6}.*try: 13.00"),
        ("bare", "the page has no structured data"),
        ("gone", "http://localhost/shop/gone has the status 404"),
        ("moved", "status 302; it redirects to /shop/good"),
    ],
)
def test_a_response_that_fails(get, name, message):
    with pytest.raises(AssertionError, match=message):
        assert_valid(get(name))


def test_responses_that_no_client_asked_for():
    from_django("good")
    streamed = StreamingHttpResponse(iter([GOOD]))
    for response in (HttpResponse(GOOD), streamed, flask.Response(GOOD), httpx2.Response(200, html=GOOD)):
        assert assert_valid(response, "https://shop.example/").main().get("url") == "https://shop.example/kettle"
    assert assert_valid(httpx2.Response(200, html=GOOD)).url is None


@pytest.mark.parametrize("html", [GOOD, GOOD.encode()])
def test_expect_and_profile(html):
    assert assert_valid(html).main().get("name") == "Crème"
    with pytest.raises(AssertionError, match="expected Recipe, but the page has only Product"):
        assert_valid(html, expect=["Product", "Recipe"])
    with pytest.raises(AssertionError, match="missing-required"):
        assert_valid(html, profile="rich-results")


def test_ignore():
    assert assert_valid(BAD, ignore="bad-price").things("Offer")


@pytest.mark.parametrize("html", ["", "page.html", '<script type="application/ld+json">{}</script>'])
def test_no_data_fails_even_if_its_note_is_ignored(html):
    with pytest.raises(AssertionError, match="structured data"):
        assert_valid(html, ignore="no-data")


def test_something_else_is_a_usage_error():
    with pytest.raises(md2rdf.UsageError, match="not NoneType"):
        assert_valid(None)


def test_no_web_framework_is_imported():
    check = (
        "import sys, md2rdf; md2rdf.testing.assert_valid; assert not {'django', 'flask', 'requests'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
