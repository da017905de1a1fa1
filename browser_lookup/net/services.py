"""The one step from a service's reply to its content, or to an error.

`service` names the sender in messages. By default it is the host, since a URL may hold a key.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeVar

from browser_lookup.errors import ServiceError, ServiceRefused
from browser_lookup.net.challenges import is_marked_challenge
from browser_lookup.net.client import Response
from browser_lookup.net.urls import host_of
from browser_lookup.text.dates import parse_moment

T = TypeVar("T")

_WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


def checked(response: Response, service: str = "") -> Response:
    """The reply, if its status is a success. Raises ServiceRefused where asking again is no use."""
    status, service = response.status, service or host_of(response.url)
    if is_marked_challenge(response.headers):  # some come with status 202
        raise service_refusal(service, "blocked by a bot challenge")
    if status < 300:
        return response
    wait = retry_after(response)
    if status == 429 or (status == 403 and _quota_is_spent(response)):
        raise service_refusal(service, "too many requests", wait)
    if status in (401, 403, 418) or (wait is not None and status >= 400):
        raise service_refusal(service, f"blocked with HTTP {status}", wait)
    raise service_failure(service, f"HTTP {status}")


def parsed(response: Response, parse: Callable[[Any], T], service: str = "") -> T:
    """What `parse`, such as a model's `model_validate`, makes of a successful reply's JSON.

    It may index and convert freely: any shape that it does not expect is the service's failure.
    """
    try:
        return parse(checked(response, service).json())
    except _WRONG_SHAPE as error:
        raise unknown_reply(service or host_of(response.url)) from error


def retry_after(response: Response) -> float | None:
    """Seconds to wait. Retry-After holds either those or a date (RFC 9110, section 10.2.3)."""
    value = response.headers.get("retry-after", "").strip()
    now = datetime.now(UTC).timestamp()
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    if moment := parse_moment(value):
        return max(moment.timestamp() - now, 0)
    reset = response.headers.get("x-ratelimit-reset", "")
    return max(float(reset) - now, 0) if _quota_is_spent(response) and reset.isdecimal() else None


def service_failure(service: str, cause: str) -> ServiceError:
    return ServiceError(f"{service}: {cause}.", cause)


def service_refusal(service: str, cause: str, seconds: float | None = None) -> ServiceRefused:
    return ServiceRefused(f"{service}: {cause}.", seconds, cause)


def unknown_reply(service: str) -> ServiceError:
    return service_failure(service, "a reply of an unknown form")


def _quota_is_spent(response: Response) -> bool:
    return response.headers.get("x-ratelimit-remaining") == "0"
