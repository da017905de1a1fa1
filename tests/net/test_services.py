import time
from email.utils import formatdate

import httpx2
import pytest

from browser_lookup.errors import ServiceError, ServiceRefused
from browser_lookup.net.client import Response
from browser_lookup.net.services import checked, parsed


def reply(status=200, body=b"", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response("https://api.example.org/v1?key=SECRET", status, httpx2.Headers(named), body)


@pytest.mark.parametrize(
    ("response", "kind", "brief"),
    [
        (reply(429), ServiceRefused, "too many requests"),
        (reply(403, x_ratelimit_remaining="0"), ServiceRefused, "too many requests"),
        (reply(403), ServiceRefused, "blocked with HTTP 403"),
        (reply(503, retry_after="9"), ServiceRefused, "blocked with HTTP 503"),
        (reply(503), ServiceError, "HTTP 503"),
        (reply(302), ServiceError, "HTTP 302"),
    ],
)
def test_a_status_becomes_an_error_that_names_only_the_host(response, kind, brief):
    with pytest.raises(ServiceError) as caught:
        checked(response)
    assert (type(caught.value), str(caught.value)) == (kind, f"api.example.org: {brief}.")


def test_the_wait_is_read_in_each_of_its_forms():
    later = time.time() + 600
    for headers in (
        {"retry_after": "600"},
        {"retry_after": formatdate(later, usegmt=True)},
        {"x_ratelimit_remaining": "0", "x_ratelimit_reset": str(int(later))},
    ):
        with pytest.raises(ServiceRefused) as caught:
            checked(reply(429, **headers))
        assert caught.value.retry_after == pytest.approx(600, abs=60)


@pytest.mark.parametrize("body", [b"<html>", b"[]", b'{"rows": null}', b"[" * 100_000], ids=len)
def test_a_reply_of_another_shape_is_the_services_failure(body):
    with pytest.raises(ServiceError, match="Atlas: a reply of an unknown form"):
        parsed(reply(body=body), lambda data: data["rows"][0], "Atlas")
