"""The services' replies here are synthetic, in the shapes that their clients and docs describe."""

import re

import pytest

from browser_lookup.read.sites.rules import SiteRules
from tests.harness.web import Page, article, as_json, prose
from tests.read.pdfs import pdf

VIDEO = "abcdefghijk"
DETAILS = {"title": "Tides", "author": "Sea TV", "lengthSeconds": "3725", "shortDescription": "Hi"}
API = "api.github.com/repos/ada/tide"


def track(language, kind=""):
    url = f"https://www.youtube.com/api/timedtext?lang={language}&kind={kind}&fmt=srv3"
    return {"baseUrl": url, "languageCode": language} | ({"kind": kind} if kind else {})


def youtube(web, *tracks, details=DETAILS, **status):
    def captions(request):
        assert "fmt" not in request.params
        cues = (f'<text start="{n}.5">It&amp;#39;s cue\n{n}.</text>' for n in range(0, 130, 10))
        return Page(f'<transcript><text start="0"/>{"".join(cues)}</transcript>', "text/xml")

    player = {"playabilityStatus": {"status": "OK"} | status, "videoDetails": details}
    if tracks:
        player["captions"] = {"playerCaptionsTracklistRenderer": {"captionTracks": tracks}}
    web.routes["www.youtube.com/watch"] = Page('<!-- "INNERTUBE_API_KEY":"k" -->')
    web.routes["www.youtube.com/youtubei/v1/player"] = as_json(player)
    web.routes["www.youtube.com/api/timedtext"] = captions


def test_a_video_gives_its_facts_and_a_transcript_with_sparse_timestamps(web, start):
    youtube(web, track("en"))
    host = start()
    for url in (
        f"youtu.be/{VIDEO}?t=5",
        f"m.youtube.com/watch?list=x&v={VIDEO}#t=1",
        f"youtube.com/shorts/{VIDEO}",
    ):
        text = host.text("read_url", url=url)
        assert text.startswith(f"Tides\nhttps://www.youtube.com/watch?v={VIDEO} ")
    assert "By Sea TV\nLength: 1:02:05; Transcript: en\n" in text
    assert "(0:00) It's cue 0. It's cue 10." in text
    assert re.findall(r"\((\d:\d\d)\)", text) == ["0:00", "1:00", "2:00"]
    assert (web.requests[1].params, web.requests[1].json()["videoId"]) == ({"key": "k"}, VIDEO)


@pytest.mark.parametrize(
    ("tracks", "chosen"),
    [
        ([track("ar"), track("ko", "asr"), track("ko-KR")], "ko-KR"),
        ([track("en"), track("de", "asr")], "de, automatic"),
        ([track("th"), track("en")], "th"),
    ],
)
def test_the_transcript_is_in_the_spoken_language(web, start, tracks, chosen):
    youtube(web, *tracks)
    assert f"Transcript: {chosen}\n" in start().text("read_url", url=f"youtu.be/{VIDEO}")


@pytest.mark.parametrize(
    ("captions", "expected"),
    [
        ("\0", "No transcript (YouTube withheld"),
        ("<transcript><text>Ebb &#xd800;</text></transcript>", "(0:00) Ebb \ufffd"),
        (f"<transcript><text>Ebb &amp;#{'9' * 5000};</text></transcript>", "(0:00) Ebb \ufffd"),
    ],
    ids=["no XML", "surrogate", "endless reference"],
)
def test_damaged_captions_do_not_cost_the_video(web, start, captions, expected):
    youtube(web, track("en"))
    web.routes["www.youtube.com/api/timedtext"] = Page(captions, "text/xml")
    assert expected in start().text("read_url", url=f"youtu.be/{VIDEO}")


def test_a_video_without_a_transcript_says_so(web, start):
    host, url = start(LOOKUP_CACHE_DB="off"), f"youtube.com/watch?v={VIDEO}"
    youtube(web)
    assert "No transcript (the video has no captions)" in host.text("read_url", url=url)
    youtube(web, track("en"))
    web.routes["www.youtube.com/api/timedtext"] = Page("")
    assert "No transcript (YouTube withheld" in host.text("read_url", url=url)
    youtube(web, details=None, status="LOGIN_REQUIRED", reason="Sign in, you may be a bot")
    assert "you may be a bot" in host.error("read_url", url=url)
    youtube(web, details=None, status="ERROR", reason="This video is unavailable")
    assert "unavailable" in host.error("read_url", url=url)


def test_arxiv_leads_to_the_html_paper_then_the_pdf_then_the_abstract(web, start):
    host, url = start(LOOKUP_CACHE_DB="off"), "arxiv.org/abs/hep-ex/0307015v2"
    web.routes[url] = article("Abstract", prose())
    assert "Could not read the full paper" in host.text("read_url", url=url)
    web.routes[url.replace("abs", "pdf")] = Page(pdf("From the PDF."), "application/pdf")
    assert "From the PDF." in host.text("read_url", url=url)
    web.routes[url.replace("abs", "html")] = article("Full paper", prose())
    assert host.text("read_url", url=url).startswith("Full paper\n")


def test_an_amp_address_leads_to_the_original(web, start):
    host = start(LOOKUP_CACHE_DB="off")
    amp = f'<html ⚡><title>AMP copy</title><link rel="canonical" href="/story">{prose()}'
    web.routes["news.org/amp/story"] = Page(amp)
    assert host.text("read_url", url="news.org/amp/story").startswith("AMP copy\n")
    web.routes["news.org/story"] = article("Original", prose())
    for cache in ("", "news-org.cdn.ampproject.org/c/s/", "www.google.co.uk/amp/s/"):
        text = host.text("read_url", url=f"{cache}news.org/amp/story")
        assert text.startswith("Original\nhttps://news.org/story ")
    assert set(web.lookups) == {"news.org"}


def test_a_repository_gives_its_facts_and_readme(web, start):
    web.routes[API] = as_json(
        {"full_name": "ada/tide", "stargazers_count": 12, "license": {"spdx_id": "MIT"}}
    )
    web.routes[f"{API}/readme"] = Page(
        "![ci](x.svg)\n# Tide\nSee [usage](docs/use.md).", "text/plain"
    )
    host = start()
    text = host.text("read_url", url="github.com/ada/tide.git?tab=readme")
    assert text.endswith("Stars: 12; Licence: MIT\n\n# Tide\n\nSee usage.")
    text = host.text("read_url", url="github.com/ada/tide/", links=True)
    assert "(https://github.com/ada/tide/blob/HEAD/docs/use.md)" in text


def test_a_file_on_github_is_its_raw_text(web, start):
    web.routes["raw.githubusercontent.com/ada/tide/main/a/b.py"] = Page("x = '<b>'", "text/plain")
    text = start().text("read_url", url="github.com/ada/tide/blob/main/a/b.py?plain=1#L3")
    assert text.endswith("\n\nx = '<b>'")


def test_github_releases(web, start):
    release = {
        "tag_name": "v2",
        "published_at": "2026-05-01T00:00:00Z",
        "body": "# News\r\nFaster.\r\n",
    }
    web.routes[f"{API}/releases"] = as_json([release, {"tag_name": "v1", "prerelease": True}])
    web.routes[f"{API}/releases/latest"] = web.routes[f"{API}/releases/tags/v2"] = as_json(release)
    host = start()
    for path in ("/latest", "/tag/v2", ""):
        text = host.text("read_url", url=f"github.com/ada/tide/releases{path}")
        assert "# v2, published 2026-05-01\n\n## News\n\nFaster." in text
    assert "# v1, pre-release" in text


def test_github_issues(web, start):
    post = {"user": {"login": "bob"}, "created_at": "2026-05-01T00:00:00Z", "body": "Same here."}
    issue = post | {"number": 7, "title": "Crash", "state": "open", "comments": 150, "user": None}
    web.routes[f"{API}/issues"] = as_json([issue, issue | {"number": 8, "pull_request": {}}])
    web.routes[f"{API}/issues/7"] = as_json(issue)
    web.routes[f"{API}/issues/7/comments"] = as_json([post])
    host = start()
    listing = host.text("read_url", url="github.com/ada/tide/issues")
    assert listing.endswith("\n\n- #7 Crash (ghost, 2026-05-01)")
    text = host.text("read_url", url="github.com/ada/tide/issues/7#issuecomment-1")
    assert "Comment by bob, 2026-05-01:\nSame here." in text
    assert "Only the first 1 of 150 comments" in text


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (as_json({}, 403, **{"x-ratelimit-remaining": "0"}), "too many requests"),
        (Page("<p>Maintenance"), "a reply of an unknown form"),
        (lambda _: None, "the connection broke"),
    ],
)
def test_a_rule_that_fails_falls_back_to_the_page(web, start, reply, cause):
    web.routes["api.github.com"] = reply
    web.routes["github.com/ada/tide"] = article("The page", prose())
    text = start().text("read_url", url="github.com/ada/tide")
    assert text.startswith("The page\n")
    assert f"Could not read GitHub's API ({cause})" in text


@pytest.mark.parametrize(
    "path", ["topics/tides", "ada/tide/issues?q=crash", "ada/tide/wiki", "ada"]
)
def test_other_github_pages_spend_no_api_quota(web, start, path):
    web.routes["github.com"] = article("The page", prose())
    start().text("read_url", url=f"github.com/{path}")
    assert not web.seen("api.github.com")


def test_a_stack_exchange_question_has_the_accepted_answer_first(web, start):
    def post(body, name, **fields):
        return {"body": body, "owner": {"display_name": name}, **fields}

    api = "api.stackexchange.com/2.3"
    question = post("<p>How?</p>", "Ada", title="Tides &amp; time", creation_date=1700000000)
    answers = [
        post("<p>Guess.</p>", "Bob", score=9),
        post("<pre><code>if a &lt; b:\n  go()</code></pre>", "Zo&#235;", score=2, is_accepted=True),
    ]
    web.routes[f"{api}/answers/6"] = as_json({"items": [post("", "", question_id=5)]})
    web.routes[f"{api}/questions/5"] = as_json({"items": [question]})
    web.routes[f"{api}/questions/5/answers"] = as_json({"items": answers, "backoff": 60})
    host = start()
    text = host.text("read_url", url="unix.stackexchange.com/a/6")
    assert re.match(r"Tides & time\n.*published 2023-11-14.*\nBy Ada\n", text)
    assert text.endswith(
        "## Question\n\nHow?\n\n## Accepted answer by Zoë (score 2)\n\n"
        "```\nif a < b:\n  go()\n```\n\n## Answer by Bob (score 9)\n\nGuess."
    )
    assert {request.params["site"] for request in web.requests} == {"unix.stackexchange.com"}

    web.routes["stackoverflow.com"] = article("The page", prose())
    assert "asked for a pause" in host.text("read_url", url="stackoverflow.com/questions/5/tides")
    assert len(web.seen("api.stackexchange.com")) == 3


@pytest.mark.parametrize(
    ("url", "rendered"),
    [
        ("https://old.reddit.com/r/sea/comments/a1/.json?x=1", "/r/sea/comments/a1/?x=1"),
        ("http://reddit.com/", "/"),
        ("https://redd.it/b2#top", "/comments/b2"),
    ],
)
def test_reddit_is_left_to_the_browser_and_a_failure_says_what_else_to_try(
    web, start, tmp_path, url, rendered
):
    host = start(LOOKUP_BROWSER_PATH=str(tmp_path / "missing"))
    assert re.search("snippets.*logged-in tab", host.error("read_url", url=url))
    assert not web.requests
    assert SiteRules(None, None).browser_url(url) == f"https://www.reddit.com{rendered}"


@pytest.mark.parametrize(
    "refusal", [as_json({}, 400), as_json({"playabilityStatus": {"status": "LOGIN_REQUIRED"}})]
)
def test_youtube_is_asked_as_a_second_client_when_the_first_fails(web, start, refusal):
    youtube(web, track("en"))
    player = web.routes[route := "www.youtube.com/youtubei/v1/player"]
    web.routes[route] = lambda request: player if b"IOS" in request.body else refusal
    assert "It's cue 0." in start().text("read_url", url=f"youtu.be/{VIDEO}")


def test_a_spent_quota_rests_stack_exchanges_api(web, start):
    web.routes["api.stackexchange.com"] = as_json({"error_name": "throttle_violation"}, 400)
    web.routes["stackoverflow.com"] = article("The page", prose())
    host = start()
    for number in (1, 2):
        assert "quota" in host.text("read_url", url=f"stackoverflow.com/questions/{number}")
    assert len(web.seen("api.stackexchange.com")) == 1
