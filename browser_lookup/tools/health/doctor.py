"""Tries each part of a running app, and says what to do about those that fail."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

import anyio

from browser_lookup.app import App
from browser_lookup.ask.models import choose_model
from browser_lookup.errors import (
    AddressRefused,
    BrowserBarred,
    FakeIpRefused,
    LookupFailure,
    NetworkError,
    ServiceError,
)
from browser_lookup.net.dialler import Reach
from browser_lookup.net.trust import Trust
from browser_lookup.search import roster
from browser_lookup.search.providers.searxng import SearxngState, searxng_state
from browser_lookup.tools.health import docker, providers, searxng
from browser_lookup.tools.health.diagnosis import Check, Diagnosis, Grade
from browser_lookup.tools.health.error_log import cause_of, log_path, recent_errors

CHECK_SECONDS = 18

_PUBLIC_NAME = "example.org"  # reserved by IANA, so it always resolves


async def examine(app: App) -> list[Diagnosis]:
    settings = app.settings
    parts: dict[str, Check] = {"browser": partial(_browser, app), "DNS": partial(_dns, app)}
    if settings.proxy:
        parts["proxy"] = partial(_proxy, app)
    trials = providers.trials(app)
    searches = {trial.subject: trial.check for trial in trials}
    extras: dict[str, Check] = {"Docker": _docker} if searxng.managed_url(settings) else {}
    extras |= {"cache": partial(_cache, app), "LM Studio": partial(_lm_studio, app)}
    extras["recent errors"] = _recent_errors

    findings = await _run_all(parts | searches | extras)
    for subject in (*searches, *extras):  # the product works without any one of these
        if findings[subject].grade is Grade.FAULT:
            findings[subject] = replace(findings[subject], grade=Grade.WARNING)
    for trial in trials:
        findings[trial.subject] = replace(findings[trial.subject], searches=trial.searches)
    needed = [trial for trial in trials if trial.searches == providers.WEB] or trials
    if not any(findings[trial.subject].grade is Grade.OK for trial in needed):
        remedy = f"no provider answers a web search. Mend what is above. {roster.advice(settings)}"
        if not settings.searxng_url:
            remedy += " `browser-lookup install --searxng` runs a SearXNG."
        findings["search"] = Diagnosis(Grade.FAULT, "search", remedy.strip())
    return [replace(found, text=settings.redact(found.text)) for found in findings.values()]


async def repair(app: App, *, wait: bool) -> list[Diagnosis]:
    """Without `wait`, SearXNG starts in the background, since that can outlast a call."""
    await app.searcher.clear_rests()
    done = [Diagnosis(Grade.OK, "fix", "Providers that were resting may be asked again.")]
    if app.chromium.running and (await _run("", partial(_browser, app))).grade is not Grade.OK:
        await app.chromium.stop()  # only when it is stuck, since open tabs end with it
        done.append(Diagnosis(Grade.OK, "fix", "The browser was restarted."))
    url = searxng.managed_url(app.settings)
    if url and (state := await searxng_state(app.http, url)) is not SearxngState.OK:
        afresh = state is not SearxngState.DOWN
        if not wait:
            app.tasks.start_soon(partial(searxng.start_quietly, app, url, afresh=afresh))
            return [*done, Diagnosis(Grade.OK, "fix", "SearXNG is starting; give it a minute.")]
        try:
            await searxng.start(app, url, afresh=afresh)
            done.append(Diagnosis(Grade.OK, "fix", "SearXNG was started."))
        except LookupFailure as failure:
            done.append(Diagnosis(Grade.FAULT, "fix", str(failure)))
    return done


async def _run_all(checks: dict[str, Check]) -> dict[str, Diagnosis]:
    findings: dict[str, Diagnosis] = {}

    async def run(subject: str) -> None:
        findings[subject] = await _run(subject, checks[subject])

    async with anyio.create_task_group() as group:
        for subject in checks:
            group.start_soon(run, subject)
    return {subject: findings[subject] for subject in checks}


async def _run(subject: str, check: Check) -> Diagnosis:
    with anyio.move_on_after(CHECK_SECONDS):
        try:
            return Diagnosis(Grade.OK, subject, await check())
        except LookupFailure as failure:
            return Diagnosis(Grade.FAULT, subject, str(failure))
        except Exception as error:  # the other parts are still worth reporting
            return Diagnosis(Grade.FAULT, subject, f"{cause_of(error)}. Please report this bug.")
    return Diagnosis(Grade.FAULT, subject, f"no answer in {CHECK_SECONDS} seconds. Try again.")


async def _browser(app: App) -> str:
    with suppress(BrowserBarred):  # the next lease finds another browser, or says why not
        async with app.chromium.lease():
            await app.chromium.check_policy()
    async with app.chromium.lease() as browser:
        session = await browser.new_browser_cdp_session()  # a round trip, which a stuck one fails
        await session.detach()
        return f"{app.chromium.program}, version {browser.version}"


async def _dns(app: App) -> str:
    try:
        await app.dialler.check(f"https://{_PUBLIC_NAME}/", Trust.PUBLIC)
    except FakeIpRefused:
        raise
    except AddressRefused as refusal:
        raise NetworkError(
            f"{_PUBLIC_NAME} resolves to a private address. Sign in to this network, or check "
            "its DNS filter."
        ) from refusal
    except NetworkError as error:
        raise NetworkError(
            "Public names do not resolve. Check the internet connection; DNS must work on this "
            "machine even with LOOKUP_PROXY."
        ) from error
    return "public names resolve to public addresses"


async def _proxy(app: App) -> str:
    async with await app.dialler.connect(_PUBLIC_NAME, 443, Reach.PUBLIC):
        return "it opens tunnels"


async def _docker() -> str:
    await docker.check_docker()
    return "running"


async def _cache(app: App) -> str:
    await app.cache.put(("doctor",), bool, 1, True)
    if (store := app.cache.store) is None:
        return "off"
    if store.fault:
        raise ServiceError(
            f"{store.path} is unusable ({store.fault}), so memory is used. "
            "Delete that file, or set LOOKUP_CACHE_DB to another path."
        )
    return str(store.path or "in memory")


async def _lm_studio(app: App) -> str:
    try:
        models = await app.lm_studio.models()
        model = choose_model(models, app.settings.lm_studio_model, "LM_STUDIO_MODEL")
    except LookupFailure as failure:
        raise ServiceError(f"{failure} Only `ask` and `web` need this.") from failure
    # At about 3 characters a token, the largest reply would leave no room for the chat.
    if model.context and app.settings.max_chars > 2 * model.context:
        raise ServiceError(
            f"{model.name} has {model.context} tokens of context, too few for replies of "
            f"{app.settings.max_chars} characters. Run `browser-lookup install --context "
            f"{model.context}`."
        )
    return f"{model.name} can answer"


async def _recent_errors() -> str:
    counts = Counter(f"{error.tool}: {error.cause}" for error in recent_errors())
    summary = "; ".join(f"{cause} ({count}×)" for cause, count in counts.most_common(3))
    if bugs := [cause for cause in counts if ": unexpected " in cause]:
        raise ServiceError(f"{bugs[-1]}. That is a bug: please report it with {log_path()}.")
    return summary or "none in the last day"
