import pytest

from md2rdf.core.credentials import text_without_credentials, without_credentials


@pytest.mark.parametrize("start", ["http://", "HTTPS://", "s3://", " http://", "http:/", "//"])
@pytest.mark.parametrize("user", ["ada:secret", "token", ":secret", "a@b:se@cret", "ada:se/c#r?et", "ada:my secret"])
@pytest.mark.parametrize("rest", ["host:99999/", "[::1]/a?b", "host"])
def test_credentials_go(start, user, rest):
    assert without_credentials(f"{start}{user}@{rest}") == start + rest


@pytest.mark.parametrize(
    "name",
    [
        "http://host/@ada",
        "http://host:80/a@b",
        "http://[::1]/?a@b",
        "logo@2x.html",
        r"C:\a@b.html",
        "mailto:a@b.example",
    ],
)
def test_other_names_stay(name):
    assert without_credentials(name) == name


def test_without_a_scheme_and_in_a_message():
    assert without_credentials("ada:secret@host/a") == "host/a"
    message = "403, url='https://ada:secret@host/@me' from http://host: write to a@b.example"
    assert text_without_credentials(message) == message.replace("ada:secret@", "")
