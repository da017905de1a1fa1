"""How we name ourselves to a server."""

from importlib.metadata import version

from browser_lookup import profiles
from browser_lookup.net.cross_host import is_within

PROGRAM_AGENT = f"browser-lookup/{version('browser-lookup')}"
USER_AGENT = f"Mozilla/5.0 (compatible; {PROGRAM_AGENT})"
CONTACT_ADVICE = (
    "Wikimedia may turn away programs that give no contact; the user can set LOOKUP_CONTACT."
)


def wants_contact(host: str) -> bool:
    return is_within(host, profiles.load("sites")["contact"]["hosts"])


def agent_with(contact: str) -> str:
    """In the form that Wikimedia's User-Agent policy gives."""
    return f"{PROGRAM_AGENT} ({contact})"
