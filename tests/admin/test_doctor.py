import json
import sys
from ipaddress import ip_address
from pathlib import Path

import pytest

from browser_lookup.admin.setup_checks import check_entry, check_variables
from browser_lookup.net.addresses import Endpoint
from browser_lookup.tools.health import searxng
from browser_lookup.tools.health.docker import find_docker
from browser_lookup.tools.health.doctor import examine, repair
from browser_lookup.tools.health.error_log import MAX_BYTES, log_path, recent_errors, record_error
from browser_lookup.tools.health.providers import table
from tests.harness.command import run_command
from tests.harness.proxy import Proxy
from tests.harness.waiting import eventually
from tests.harness.web import Page, as_json
from tests.search.serving import challenge_duckduckgo, searxng_reply, serve_duckduckgo

ROW = ("https://example.org/", "Weather on Wikipedia", "The weather today.")


def serve_models(web, context):
    model = {"id": "small", "type": "llm", "state": "loaded", "loaded_context_length": context}
    web.routes["127.0.0.1/api/v0/models"] = as_json({"data": [model]})


@pytest.fixture
def patient(web, start, home):
    """A healthy server, but with no browser unless a test asks for one: that is quicker."""
    web.routes["127.0.0.1/search"] = searxng_reply(ROW)
    serve_models(web, 8192)
    healthy = {
        "SEARXNG_URL": web.local_url,
        "LOOKUP_PROVIDERS": "searxng",
        "LM_STUDIO_BASE_URL": f"{web.local_url}/v1",
        "LOOKUP_BROWSER_PATH": str(home / "no browser"),
    }
    return lambda **environment: start(**healthy | environment)


def line(host, subject):
    [found] = [f for f in host.run(examine, host.app) if f.subject.split(" 127")[0] == subject]
    return str(found)


def test_all_is_well(patient):
    host = patient(LOOKUP_BROWSER_PATH="")
    assert [str(f) for f in host.run(examine, host.app) if f.grade != "ok"] == []


def test_no_browser(patient):
    assert "FAULT browser: LOOKUP_BROWSER_PATH names" in line(patient(), "browser")


def test_no_dns(web, patient):
    web.dns["example.org"] = []
    assert "Check the internet connection" in line(patient(), "DNS")


def test_dns_that_leads_inside(web, patient):
    web.dns["example.org"] = [web.canary.endpoint]
    assert "Sign in to this network" in line(patient(), "DNS")


def test_a_fake_ip_vpn(web, patient):
    web.dns["example.org"] = [Endpoint(ip_address("198.18.0.5"), 443)]  # judged, never dialled
    assert "set LOOKUP_FAKE_IP=true" in line(patient(), "DNS")


def test_a_refusing_proxy(patient):
    with Proxy(status=407) as proxy:
        assert "Check LOOKUP_PROXY" in line(patient(LOOKUP_PROXY=proxy.address), "proxy")


@pytest.mark.parametrize(
    ("reply", "remedy"),
    [
        (None, "down. Restart it, or check SEARXNG_URL"),
        (Page("Forbidden", status=403), "Add json to search.formats"),
        (searxng_reply(), "engines find nothing"),
    ],
    ids=["down", "json off", "empty"],
)
def test_searxng(web, patient, reply, remedy):
    web.routes["127.0.0.1/search"] = lambda _: reply
    host = patient()
    assert remedy in line(host, "SearXNG")
    assert line(host, "search").startswith("FAULT search: no provider answers")


def test_one_sites_search_does_not_pass_for_web_search(web, patient):
    challenge_duckduckgo(web)
    repository = {"html_url": "https://github.com/a/weather", "full_name": "a/weather"}
    web.routes["api.github.com"] = as_json({"items": [repository]})
    host = patient(LOOKUP_PROVIDERS="duckduckgo,github")
    found = {finding.subject: str(finding) for finding in host.run(examine, host.app)}
    assert found["github"].startswith("ok")
    assert "bot challenge" in found["duckduckgo"]
    assert "LOOKUP_PROVIDERS leaves out searxng, " in found["search"]


def test_each_provider_is_tried_once_for_a_table(web, patient):
    serve_duckduckgo(web, ROW)
    web.routes["api.keenable.ai"] = Page(status=429)
    host = patient(LOOKUP_PROVIDERS="", SEARXNG_URL="")
    lines = table([found for found in host.run(examine, host.app) if found.searches])
    assert lines[:3] == [
        "      Provider     Searches       From this network",
        "ok    duckduckgo   the web        answers",
        "warn  keenable     the web        too many requests, next try in 3 min",
    ]
    asked = [sent.host for sent in web.requests if sent.host != "127.0.0.1"]
    assert len(asked) == len(set(asked)) == len(lines) - 1


def test_a_listed_provider_that_is_not_set_up(patient):
    host = patient(LOOKUP_PROVIDERS="searxng", SEARXNG_URL="")
    assert "Set SEARXNG_URL, or take it out of LOOKUP_PROVIDERS" in line(host, "searxng")


def test_a_rejected_key_is_named_but_not_shown(web, patient):
    web.routes["api.search.brave.com"] = as_json({"error": "hunter22 is wrong"}, 401)
    found = line(patient(LOOKUP_PROVIDERS="brave", BRAVE_API_KEY="hunter22"), "brave")
    assert "BRAVE_API_KEY" in found
    assert "hunter22" not in found


def test_status_ends_a_providers_rest(web, patient):
    challenge_duckduckgo(web)
    host = patient(LOOKUP_PROVIDERS="duckduckgo", LOOKUP_TOOLS="status")
    assert "warn  duckduckgo" in host.text("status")
    serve_duckduckgo(web, ROW)
    assert "warn  duckduckgo" in host.text("status")
    assert "duckduckgo" in host.text("status", recover=True).splitlines()[0]


@pytest.mark.parametrize(
    ("failing", "remedy"), [("info", "Start Docker Desktop"), ("version", "docker-compose-plugin")]
)
def test_docker(patient, docker, failing, remedy):
    docker.fail_on(failing)
    assert remedy in line(patient(LOOKUP_SEARXNG_AUTOSTART="true"), "Docker")


def test_a_docker_that_does_not_run(patient, docker):
    Path(find_docker()).write_text("not a program")
    assert "Reinstall Docker" in line(patient(LOOKUP_SEARXNG_AUTOSTART="true"), "Docker")


@pytest.mark.parametrize(("reply", "afresh"), [(None, False), (searxng_reply(), True)])
def test_fix_starts_our_searxng(web, patient, docker, reply, afresh):
    web.routes["127.0.0.1/search"] = lambda _: searxng_reply(ROW) if docker.starts else reply
    host = patient(LOOKUP_SEARXNG_AUTOSTART="true")
    assert "doctor --fix" in line(host, "SearXNG")
    host.run(repair, host.app, wait=True)
    assert line(host, "SearXNG").startswith("ok")
    assert ["--force-recreate" in call for call in docker.starts] == [afresh]


def test_the_server_brings_our_searxng_up(patient, docker):
    host = patient(LOOKUP_SEARXNG_AUTOSTART="true")
    watching = host.portal.start_task_soon(searxng.keep_up, host.app)
    try:
        eventually(lambda: docker.starts)
    finally:
        watching.cancel()
    assert docker.starts[0][-2:] == ["up", "--detach"]


def test_a_damaged_cache(patient, home):
    (home / "cache.db").write_text("not a database" * 100)
    assert "Delete that file" in line(patient(LOOKUP_CACHE_DB=str(home / "cache.db")), "cache")


def test_lm_studio_is_not_serving(web, patient):
    del web.routes["127.0.0.1/api/v0/models"]
    web.routes["127.0.0.1"] = lambda _: None
    assert "Developer tab" in line(patient(), "LM Studio")


def test_replies_too_large_for_the_model(web, patient):
    serve_models(web, 4096)
    assert "install --context 4096" in line(patient(), "LM Studio")


def test_recent_errors_hold_no_url_or_message(web, patient):
    web.routes["example.org"] = Page("Gone", status=404)
    (host := patient()).error("read_url", url="example.org/my-illness")
    assert "read_url: the page answered 404" in line(host, "recent errors")
    record_error("read_url", KeyError("my-illness"))
    assert "unexpected KeyError. That is a bug" in line(host, "recent errors")
    assert "illness" not in log_path().read_text()


def test_the_log_stays_small(home):
    for _ in range(1500):
        record_error("read_url", KeyError())
    assert log_path().stat().st_size < MAX_BYTES + 200
    assert len(recent_errors()) > 100


def write_entry(config, **entry):
    config.write_text(json.dumps({"mcpServers": {"browser-lookup": entry}}))


def test_the_entry(config):
    assert "has no entry of ours. Run `browser-lookup install`" in check_entry().text
    write_entry(config, command="~/browser-lookup")
    assert "not the absolute path of a program. Run `browser-lookup install`" in check_entry().text
    write_entry(config, command=sys.executable)
    assert check_entry().grade == "ok"
    config.write_text("{")
    assert "Edit mcp.json" in check_entry().text


def test_each_value_says_where_it_came_from(config, monkeypatch):
    write_entry(config, env={"LOOKUP_MAX_CHARS": 9000, "LOOKUP_REGON": "de", "EXA_API_KEY": "k3y"})
    monkeypatch.setenv("LOOKUP_GUIDANCE", "true")
    monkeypatch.setenv("XAI_API_KEY", "another program's")
    assert [finding.text for finding in check_variables()] == [
        "EXA_API_KEY, from mcp.json",
        "LOOKUP_GUIDANCE=true, from the shell. LM Studio sees only the env in mcp.json.",
        "LOOKUP_MAX_CHARS=9000, from mcp.json",
        "LOOKUP_REGON, from mcp.json, is not a setting. Did you mean LOOKUP_REGION?",
    ]


def test_a_bad_setting_fails_the_command(config):
    write_entry(config, command=sys.executable, env={"LOOKUP_CROSS_HOST": "all"})
    done = run_command("doctor")
    assert done.returncode == 1
    assert "FAULT settings: LOOKUP_CROSS_HOST is not valid" in done.stdout
