import pytest

from browser_lookup.read.markup.reading import read_markup
from browser_lookup.read.markup.walls import Wall
from tests.harness.web import prose

URL = "https://example.org/page"
APP = '<script src="/app.js"></script>'
LOGIN_FORM = '<form><input name="user"><input type="PASSWORD"><button>Go</button></form>'
BANNER = "<div><p>We use cookies to improve this site.</p><button>Accept all</button></div>"
NOTICE = f"<h1>Harbour</h1>{prose(paragraphs=2)}"


@pytest.mark.parametrize(
    ("html", "wall"),
    [
        (
            "<title>Just a moment...</title><p>We need to review your connection.",
            Wall.BOT,
        ),
        ("<title>shop | Verifying your request</title><p>This is automatic.", Wall.BOT),
        ("<p>You've been blocked by network security.", Wall.BOT),
        ("<title>Shop</title><p>Press and hold to confirm you are a human.", Wall.BOT),
        ('<title>News</title><iframe src="https://geo.captcha-delivery.com/c"></iframe>', Wall.BOT),
        (f"<form id=challenge-form><p>Complete the challenge.{prose(paragraphs=8)}", Wall.BOT),
        ("<TITLE>ACCESS DENIED</TITLE><P>Reference #18.2d351ab8", Wall.BOT),
        (f"<title>Sign in to Forum</title><p>Welcome back.</p>{LOGIN_FORM}", Wall.LOGIN),
        (f"<title>로그인</title><p>아이디를 입력하세요.</p>{LOGIN_FORM}", Wall.LOGIN),
        (f"<title>Forum</title><p>Members area</p>{LOGIN_FORM}", Wall.LOGIN),
        ("<title>Post</title><h1>Post</h1><p>You must be logged in to view this.</p>", Wall.LOGIN),
        (f"<title>Before you continue to Video</title>{prose()}{BANNER}", Wall.CONSENT),
        (f"<title>Daily News</title>{BANNER}", Wall.CONSENT),
        ("<title>Page not found | Shop</title><p>Try our search.", Wall.ERROR),
        ("<title>Shop</title><h1>502 Bad Gateway</h1>", Wall.ERROR),
        ("<title>Shop</title><h1>Oops! That page can’t be found.</h1><p>Search?", Wall.ERROR),
        ("<title>Shop</title><h1>Shop</h1><h2>404 - Page not found</h2><p>Go home.", Wall.ERROR),
        ("<title>Shop</title><p>The page you are looking for does not exist.", Wall.ERROR),
        ("<title>Błąd 404 – nie znaleziono strony</title><p>Wróć.", Wall.ERROR),
        (f"<title>404</title><p>We couldn't find that page.{prose('teaser')}", Wall.ERROR),
        ("<title>Bir dakika</title><p>Bekleyin.<script>window._cf_chl_opt={}</script>", Wall.BOT),
        ("<p>Potwierdź poniżej.<form><div class=g-recaptcha></div></form>", Wall.BOT),
        ("<title>Проверка</title><p>Подтвердите, что вы не робот", Wall.BOT),
        ("<title>安全验证</title><p>请完成下方验证后继续操作", Wall.BOT),
        (f"<h1>Welcome back</h1><p>Please enter your details.</p>{LOGIN_FORM}", Wall.LOGIN),
        (f"<p>Du musst angemeldet sein, um das zu sehen.</p>{LOGIN_FORM}", Wall.LOGIN),
        (f"<title>Portal</title>{LOGIN_FORM}<p>© Acme. All rights reserved.", Wall.LOGIN),
        ("<title>Shop</title><h1>Sorry, page not found</h1><p>Go home.", Wall.ERROR),
        (f"{BANNER}<p>Choose an option to go on to the article.", Wall.CONSENT),
        ("<h1>Story</h1><p>This article is for subscribers only.", Wall.LOGIN),
        ("<p>当サイトではCookieを使用します。</p><button>同意する</button>", Wall.CONSENT),
    ],
)
def test_walls_are_named(html, wall):
    assert read_markup(html, URL).wall is wall


@pytest.mark.parametrize(
    "html",
    [
        "<title>Status</title><p>All ferries run on time.</p>",
        f"<title>Status</title><p>All ferries run on time.</p>{BANNER}",
        f"<title>Status</title><p>All ferries run on time.</p><aside>{LOGIN_FORM}</aside>",
        "<title>Status</title><p>All ferries run on time.</p><p>Sign in to see your bookings.</p>",
        '<p>Closed today.</p><script src="https://www.googletagmanager.com/gtag/js"></script>',
        '<p>Closed today.</p><script type="application/ld+json">{}</script>',
        f"<title>Why sites ask if you are human</title><p>Verify you are human.{prose()}",
        f"<title>Just a moment</title>{prose(paragraphs=8)}",
        f"<title>Access denied: how one town lost its beach</title>{prose(paragraphs=3)}",
        f"<title>404 Not Found - HTTP</title>{prose(paragraphs=2)}<pre><code>404</code></pre>",
        f"<title>404 Not Found - HTTP</title><h1>404 Not Found</h1>{prose(paragraphs=4)}",
        "<title>CAPTCHA - Glossary</title><p>A test that tells people from bots.",
        "<title>Forbidden | Dictionary</title><p>adjective. Not allowed; banned.",
        "<h1>Just a Moment</h1><p>An album of 2005, which reached number 13.",
        "<h1 hidden>Something went wrong</h1><p>All ferries run on time.",
        "<h1>Resetting</h1><p>You need to log in first, then open Settings.",
        f"<h1>Hours</h1><ul><li>Mon 9-5<li>Tue 9-5</ul><div>{LOGIN_FORM}</div>",
        f"<h1>Hours</h1><ul><li>Mon 9-5<li>Tue 9-5</ul>{BANNER}",
        "<table><tr><th>Zone<th>Fare<tr><td>A<td>2</table><p>Sign in to see your trips.",
        "<p>Bake the cookies for ten minutes.<footer><a href=/u>User agreement</a></footer>",
        f"<title>Consent - Glossary</title>{prose()}{BANNER}",
        f"<title>Privacy policy | Clinic</title>{prose('privacy')}{BANNER}",
        "<p>Write to us.<form><input name=message><div class=g-recaptcha></div></form>",
        "<h2>1.2</h2><ul><li>Fixed: page could not be found after renaming</ul>",
        "<h1>Help</h1><h2>Access denied</h2><p>Ask your admin for permission.",
        f"<h1>Green tea</h1><p>€4.50<p>Sign in to see member prices{BANNER}",
        f"<title>Sign in to your router</title>{prose(paragraphs=6)}{LOGIN_FORM}",
        "<p>No, the library does not require JavaScript.",
        f"<title>How to log in</title>{NOTICE}{LOGIN_FORM}",
        f"{NOTICE}{APP}<noscript>Please enable JavaScript to see the comments.</noscript>",
        f'{NOTICE}{APP}<div class="cookie-modal" hidden>{prose("privacy", 9)}</div>',
        f"<header>{'<a href=/>A section</a> ' * 90}</header><main>{NOTICE}</main>"
        "<table><tbody></table><script>cart.innerHTML = 0</script>",
        f'{prose(paragraphs=20)}<div id="root"></div>{APP}',
    ],
)
def test_pages_that_only_resemble_walls_or_shells_are_read_as_they_are(html):
    markup = read_markup(html, URL)
    assert (markup.wall, markup.is_shell, markup.is_blank) == (None, False, False)


@pytest.mark.parametrize(
    "html",
    [
        f"<div id=root></div>{APP}",
        f'<section id="main"></section><form hidden>{LOGIN_FORM}</form>{APP}',
        f"<main>Loading…</main><div>{prose('company', 20)}</div>{APP}",
        f"<h1>Timetable</h1><p>Loading…</p>{APP}",
        f"<nav>{'<a href=/>Section</a> ' * 40}</nav><main></main>{APP}",
        f'{NOTICE}<div id="app"></div>{APP}',
        f"{NOTICE}<p>Loading prices...</p>{APP}",
        f"{NOTICE}<p>Price: {{{{ item.price }}}}</p>{APP}",
        f"{NOTICE}<div id=t></div><script>fetch('/t').then(t => t.innerHTML = t)</script>",
        f'{NOTICE}<div style="DISPLAY: none">{prose("story", 9)}</div>{APP}',
        f"<style>.more {{display:none}}</style>{NOTICE}<div class=more>{prose('x', 9)}</div>{APP}",
        '<iframe src="/main"></iframe>',
        f'{NOTICE}<script>window.location.replace("/new")</script>',
        f"{NOTICE}<p>Bitte aktivieren Sie JavaScript.</p>{APP}",
        '<frameset><frame src="/main"></frameset>',
    ],
)
def test_shells_are_recognised(html):
    markup = read_markup(html, URL)
    assert (markup.wall, markup.is_shell) == (None, True)


def test_link_targets_do_not_disguise_a_wall():
    links = f'<a href="/{"x" * 200}">Help</a> ' * 20
    assert read_markup(f"<title>Just a moment</title>{links}", URL).wall is Wall.BOT


@pytest.mark.parametrize(
    "html",
    [
        f"<main>{'로딩…' * 20}x</main>",
        "<main>" * 1000 + "<i></i>" * 5000,
        "<div>" * 1000 + "<input type=password>" * 5000,
    ],
    ids=["placeholders", "nested mains", "deep fields"],
)
def test_repetitive_markup_gets_a_verdict(html):
    assert read_markup(f"<body>{html}{APP}", URL).is_shell


def test_a_long_form_on_a_consent_host_is_a_wall():
    html = prose("privacy", 20) + BANNER
    assert read_markup(html, "https://consent.example.org/collect").wall is Wall.CONSENT
    assert read_markup(html, "https://consent.org/about").wall is None


MENU = "<nav><a href=/>Home</a> <a href=/fares>Fares</a> <a href=../map>Map</a></nav>"
STORY = f"<h1>The pier</h1>{prose()}"


@pytest.mark.parametrize(
    ("html", "suspected"),
    [
        ("<title>Service unavailable</title><p>No ferry runs on 3 May. A bus does.", Wall.ERROR),
        ("<title>Access denied</title><p>Access to the pier is blocked until May.", Wall.BOT),
        ("<title>Sklep</title><p>Potwierdź, że jesteś człowiekiem.", Wall.CHECK_OR_QUEUE),
        ("<title>Augnablik…</title><p>Vinsamlegast bíddu.", Wall.BOT),
        ("<p>Subiri kidogo.</p><div id=captcha-box></div>", Wall.BOT),
        ("<h1>Tickets</h1><p>You are now in line. Do not close this window.", Wall.QUEUE),
        ("<h1>Kaarten</h1><p>U staat in de wachtrij en bent zo aan de beurt.", Wall.QUEUE),
        ("<h1>Fähre</h1><p>Die Fähre fällt am 3. Januar wegen einer Reparatur aus.", None),
        ("<p>We have detected automated requests from your network.", Wall.CHECK_OR_QUEUE),
        (
            f"{STORY}<p>The mayor, who had promised in the spring that the work on it would…</p>"
            "<nav><a href=/s>Subscribe</a></nav>",
            Wall.PAYWALL,
        ),
        (
            "<meta http-equiv=refresh content=30><meta name=robots content=noindex><p>Oota.",
            Wall.QUEUE,
        ),
        (f"{STORY}<div><p>Subscribe to continue reading.</div>", Wall.PAYWALL),
        (
            f"{STORY}<aside><h2>Weiterlesen</h2><a href=/abo>Jetzt abonnieren</a></aside>",
            Wall.PAYWALL,
        ),
        (f"{STORY}<p>Dit artikel is alleen voor abonnees.</p>", Wall.PAYWALL),
        ("<p>Our systems flagged your request as suspicious.", Wall.CHECK_OR_QUEUE),
        (f"{STORY}<div class=c-paywall></div>", Wall.PAYWALL),
        (
            f'{STORY}<script type=application/ld+json>{{"isAccessibleForFree": "False"}}</script>',
            Wall.PAYWALL,
        ),
        ("<h1>Hang tight</h1><p>Drag the slider to finish the picture.", Wall.CHECK_OR_QUEUE),
        ("<meta name=robots content=noindex><p>Egy pillanat, kérjük.", Wall.CHECK_OR_QUEUE),
        ("<h1>Prekės</h1><p>Patvirtinkite, kad nesate robotas.", Wall.CHECK_OR_QUEUE),
        ("<meta name=robots content=noindex><p>Kinnitage, et olete inimene.", Wall.CHECK_OR_QUEUE),
        ("<h1>Slow down</h1><p>You are going too fast. Come back later.", Wall.CHECK_OR_QUEUE),
        (f"<title>And finally…</title>{MENU}<p>We hope that you enjoy the crossing.", None),
        (f"{MENU}<p>Please confirm your booking at the desk, and wait to be called.", None),
        (f"<meta content=noindex>{MENU}<p>We are checking your browser.", Wall.CHECK_OR_QUEUE),
        ("<h1>Museo</h1><p>El museo está cerrado en este momento por obras.", None),
        ("<h1>Airport</h1><p>The security checks take about ten minutes.", None),
        ("<h1>Aufzug</h1><p>Der Aufzug ist außer Betrieb. Bitte nehmen Sie die Treppe.", None),
        ("<h1>図書館</h1><p>図書館は毎週月曜日が休みです。返却は入口の箱へどうぞ。", None),
        ("<h1>Thanks</h1><p>We have your request, and will write to you soon.", None),
        (f"<div class=paywall-menu><a href=/in>Log in</a><i id=paywall-me></i></div>{STORY}", None),
        (f"{STORY}<div class=sub-modal><p>Subscribe now to keep reading.</div>", None),
        (f"{prose(paragraphs=12)}<p>They cannot put that off for ever...<nav>Register", None),
        (f"{prose(paragraphs=30)}<div class=paywall></div>", None),
        (f"{STORY}<footer><a href=/s>Subscribe to our newsletter</a></footer>", None),
        ("<title>Status</title><meta http-equiv=refresh content=30><p>All ferries run.", None),
        ("<title>CAPTCHA - Glossary</title><p>A test that tells people from bots.", None),
    ],
)
def test_where_the_signs_are_few_the_text_is_given_with_a_suspicion(html, suspected):
    markup = read_markup(html, URL)
    assert (markup.wall, markup.suspected) == (None, suspected)
