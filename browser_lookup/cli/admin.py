"""Installing into LM Studio, checking and updating."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

import click

from browser_lookup.admin import mcp_json
from browser_lookup.admin.hosts import SNIPPETS
from browser_lookup.admin.install import (
    SMALL_CONTEXT,
    Choices,
    chosen_environment,
    context_tokens,
    meant_setting,
    updated_entry,
)
from browser_lookup.app import App
from browser_lookup.cli.common import run_with_app, terminal_settings
from browser_lookup.errors import BadInput, SettingsError
from browser_lookup.settings import Settings
from browser_lookup.tools.catalogue import enabled_tools
from browser_lookup.tools.health import searxng
from browser_lookup.tools.health.diagnosis import Diagnosis, Grade

_COLOURS = {Grade.FAULT: "red", Grade.WARNING: "yellow", Grade.OK: None}


def install_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option("--context", metavar="TOKENS", help="Size replies for this context: 8k."),
        click.option("--browser/--no-browser", default=None, help="Let the model control tabs."),
        click.option("--cdn/--no-cdn", default=None, help="Let pages use shared static hosts."),
        click.option("--searxng", "with_searxng", is_flag=True, help="Run SearXNG in Docker."),
        click.option(
            "--searxng-port",
            type=click.IntRange(1, 65535),
            default=searxng.DEFAULT_PORT,
            show_default=True,
        ),
        click.option(
            "--set",
            "assignments",
            metavar="NAME=VALUE",
            multiple=True,
            help="Set a variable, or with no value remove it.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def choices_from(
    context: str | None,
    browser: bool | None,
    cdn: bool | None,
    with_searxng: bool,
    searxng_port: int,
    assignments: Iterable[str],
) -> Choices:
    parts = [assignment.partition("=") for assignment in assignments]
    if not all(name.strip() and equals for name, equals, _ in parts):
        raise BadInput("--set takes NAME=VALUE, such as --set LOOKUP_REGION=de-DE.")
    variables = {name.strip().upper(): value.strip() for name, _, value in parts}
    for name, value in variables.items():
        if value and (meant := meant_setting(name)):
            raise BadInput(f"{name} is not a setting. Did you mean {meant}?")
    return Choices(
        context=context_tokens(context) if context else None,
        browser=browser,
        cdn=cdn,
        searxng_url=searxng.local_url(searxng_port) if with_searxng else None,
        variables=variables,
    )


def print_entry(choices: Choices, host: str = "lm-studio") -> None:
    """Leaves out the installed `env`, which may hold keys."""
    snippet = SNIPPETS[host](mcp_json.new_entry(chosen_environment(choices, {})))
    click.echo(snippet.text)
    if snippet.advice:
        click.echo(f"\n{snippet.advice}", err=True)


def install_entry(choices: Choices) -> None:
    entry = updated_entry(choices)
    settings = Settings.from_environment(entry["env"])
    enabled_tools(settings)  # what would stop the server is refused here instead
    if url := choices.searxng_url:
        click.echo("Starting SearXNG. The first time, Docker downloads it.")
        run_with_app(lambda app: searxng.start(app, url), settings)
        entry = updated_entry(choices)  # that can take minutes, in which the file may be edited
    mcp_json.save_entry(entry)
    if mcp_json.bionic_lacks_us():
        click.echo(f"Wrote {mcp_json.config_path()}, but LM Studio's Bionic app does not read it.")
        snippet = SNIPPETS["bionic"](entry)
        click.echo(settings.redact(f"{snippet.advice}\n\n{snippet.text}\n"))
    else:
        click.echo(f"Installed in {mcp_json.config_path()}.")
        click.echo("In LM Studio, turn on mcp/browser-lookup in the chat's Program tab.")
    if choices.context and choices.context <= SMALL_CONTEXT and "LOOKUP_TOOLS" not in entry["env"]:
        click.echo(
            "For so small a context, --set LOOKUP_TOOLS=minimal also shortens the tool list."
        )


@click.command()
@install_options
@click.option(
    "--print",
    "host",
    type=click.Choice(SNIPPETS, case_sensitive=False),
    is_flag=False,
    flag_value="lm-studio",
    help="Only print what to enter in LM Studio, or in another host.",
)
@click.option("--remove", is_flag=True, help="Remove the entry.")
def install(host: str | None, remove: bool, **options: Any) -> None:
    """Add browser-lookup to LM Studio's mcp.json."""
    if host:
        print_entry(choices_from(**options), host)
    elif remove:
        mcp_json.save_entry(None)
        click.echo(f"{mcp_json.config_path()} has no entry of ours now.")
    else:
        install_entry(choices_from(**options))


@click.command()
@click.option("--fix", is_flag=True, help="End providers' rests and start SearXNG first.")
def doctor(fix: bool) -> None:
    """Check what LM Studio runs. Sends one test query to each provider."""
    from browser_lookup.admin.setup_checks import check_entry, check_variables
    from browser_lookup.search.roster import recipients
    from browser_lookup.tools.health.doctor import examine, repair

    async def check_running(app: App) -> list[Diagnosis]:
        return [*(await repair(app, wait=True) if fix else []), *await examine(app)]

    healthy = _report([check_entry(), *check_variables()])
    try:
        tools = enabled_tools(settings := terminal_settings())
    except SettingsError as error:
        healthy = _report([Diagnosis(Grade.FAULT, "settings", str(error))])
    else:
        _report([Diagnosis(Grade.OK, "settings", f"valid, with {len(tools)} tools")])
        healthy &= _report(run_with_app(check_running, settings))
        click.echo(f"\n{recipients(settings)}")
    raise SystemExit(0 if healthy else 1)


def _report(findings: list[Diagnosis]) -> bool:
    from browser_lookup.tools.health.providers import table

    for are_providers, group in groupby(findings, lambda finding: bool(finding.searches)):
        alike = list(group)
        lines = list(map(str, alike))
        if are_providers:
            heading, *lines = table(alike)
            lines[-1] += "\n"
            click.secho(f"\n{heading}", bold=True)
        for finding, line in zip(alike, lines, strict=True):
            click.secho(line, fg=_COLOURS[finding.grade])
    return all(finding.grade is not Grade.FAULT for finding in findings)


@click.command()
def update() -> None:
    """Update a git checkout, or name the command that updates this copy."""
    from browser_lookup.admin.update import update

    click.echo(update())


COMMANDS = (install, doctor, update)
