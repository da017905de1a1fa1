"""Replies from the APIs that read a page for us, checked against the shape that we expect."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from browser_lookup.errors import ServiceError
from browser_lookup.net.client import Response
from browser_lookup.net.urls import host_of

Shape = TypeVar("Shape", bound=BaseModel)


def checked(response: Response) -> Response:
    if response.status == 200:
        return response
    limited = response.status == 429 or response.headers.get("x-ratelimit-remaining") == "0"
    cause = "its rate limit was reached" if limited else f"it answered {response.status}"
    raise ServiceError(f"{host_of(response.url)} gave no content: {cause}.", cause)


def parse_reply(response: Response, shape: type[Shape]) -> Shape:
    try:
        return shape.model_validate_json(checked(response).body)
    except ValidationError as error:
        raise ServiceError(
            f"{host_of(response.url)} sent a reply of an unknown form.", "an unknown reply"
        ) from error
