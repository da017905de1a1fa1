from contextlib import ExitStack, asynccontextmanager

import anyio
import httpx2
import pytest
from playwright.sync_api import sync_playwright

from browser_lookup.web.access import Access
from browser_lookup.web.listening import listen
from browser_lookup.web.site import open_site
from tests.ask.world import World
from tests.harness.chromium import launch_offline


@pytest.fixture
def world(web):
    return World(web)


@pytest.fixture
def serve(start, world):
    """Starts the HTTP server on a free port. The client that it returns has the server's `log`."""

    @asynccontextmanager
    async def serving(app, listener, client, origins):
        access = Access(token=app.settings.web_token, mcp_origins=origins)
        async with (
            open_site(app, access, client.log.append) as server,
            anyio.create_task_group() as tasks,
        ):
            client.server = server
            tasks.start_soon(server.serve, [listener])
            yield
            server.should_exit = True

    def serve(origins=(), **environment):
        host, listener = start(**world.environment | environment), listen("127.0.0.1", 0)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        client = httpx2.Client(base_url=url, trust_env=False, timeout=60)
        client.log, client.host = [], host
        server = serving(host.app, listener, client, origins)
        stack.enter_context(host.portal.wrap_async_context_manager(server))
        return stack.enter_context(client)

    with ExitStack() as stack:
        yield serve


@pytest.fixture
def client(serve):
    return serve()


# pytest-playwright would keep its event loop running in the main thread for the whole session,
# where it stops other tests from starting theirs. These three give it one module's life.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    with launch_offline(playwright) as browser:
        yield browser


@pytest.fixture(scope="module")
def browser_context_args():
    return {}
