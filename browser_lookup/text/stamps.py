"""A moment as replies write it."""

from datetime import datetime, tzinfo


def stamp(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone).isoformat(" ", "minutes")
    return f"{local[:16]} {local[16:]}"
