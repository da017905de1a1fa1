"""`browser-lookup login`: sign in by hand, for controlled tabs to use."""

from contextlib import aclosing

import click

from browser_lookup.admin.environment import terminal_environment
from browser_lookup.app import App
from browser_lookup.cli.common import run_with_app
from browser_lookup.errors import SettingsError
from browser_lookup.net.urls import normalise_url
from browser_lookup.settings import Settings


@click.command()
@click.argument("url")
@click.option("--profile", metavar="NAME", help="Where to keep it. [LOOKUP_BROWSER_PROFILE]")
def login(url: str, profile: str | None) -> None:
    """Sign in to a site in a visible window, for controlled tabs."""
    from browser_lookup.browser.chromium import Chromium
    from browser_lookup.browser.tabs.logins import Logins, logins_file
    from browser_lookup.browser.tabs.sign_in import sign_in

    chosen = {"LOOKUP_BROWSER_PROFILE": profile} if profile else {}
    settings = Settings.from_environment({**terminal_environment(), **chosen})
    url, path = normalise_url(url), logins_file(settings)
    if not path:
        raise SettingsError(
            "A login needs a profile to be kept in. Add --profile NAME, and give the server "
            "LOOKUP_BROWSER_PROFILE=NAME."
        )

    async def show_window(app: App) -> None:
        async with aclosing(Chromium(settings, app.gates, app.tasks, headless=False)) as chromium:
            await sign_in(url, Logins(path), settings, chromium, app.gates, app.tasks)

    click.echo("Sign in in the window that opens, then close it.")
    run_with_app(show_window, settings)
    click.echo(
        f"Saved to {path}. Controlled tabs use it when the server has "
        f"LOOKUP_BROWSER_PROFILE={settings.browser_profile}."
    )
