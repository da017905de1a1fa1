"""Pages that stand in place of the content: bot checks, logins, consent forms and error pages.

An article can mention any of these, so words count only where the page holds little else.
"""

import re
from enum import Enum
from itertools import islice
from urllib.parse import urlsplit

from lxml import etree

from browser_lookup.read.html.styles import style_hides
from browser_lookup.read.html.tree import Element, raw_text, text_of


class Wall(Enum):
    BOT = "a bot check"
    LOGIN = "a login wall"
    CONSENT = "a cookie consent wall"
    ERROR = "an error page"


_FEW_WORDS = 400
_A_NOTICE = 1500
"""Sizes of the main text, in UTF-8 bytes."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_TITLE_SEPARATOR = re.compile(r"\s[|·•–—-]\s|:\s|[!|]")
_BOT_TITLE = _any_of(
    r"just a moment|one moment,? please|one more step|attention required|access denied",
    r"(?:security|browser|robot|bot|human) (?:check(?:point)?|verification)|client challenge",
    r"(?:verifying|checking) (?:your (?:request|browser|connection)|you are human)",
    r"are you (?:a )?(?:robot|human)|making sure you.re not a bot|bot or not|ddos-guard|captcha",
    r"pardon our interruption|access to this page has been denied|request (?:rejected|blocked)",
    r"you have been blocked|too many requests|(?:403 )?forbidden",
)
_BOT_WORDS = _any_of(
    r"(?:verify|verifying|confirm|prove|make sure|making sure) (?:that )?you(?: are|.re) "
    r"(?:a |not a )?(?:human|robot|bot)\b",
    r"checking (?:your browser before|if the site connection is secure)",
    r"enable (?:javascript|js) and (?:cookies to continue|disable any ad ?blocker)",
    r"unusual traffic from your|you(?: have|.ve) been blocked|incapsula incident id",
    r"(?:solve|complete) the (?:following )?(?:captcha|challenge|security check)",
)
_BOT_WIDGETS = etree.XPath(
    "//*[@id='challenge-form' or @id='challenge-error-text' or @id='cf-error-details'"
    " or @id='px-captcha' or @id='anubis_challenge' or @id='sec-if-cpt-container'"
    " or @name='js_challenge' or starts-with(@class, 'anomaly-modal')"
    " or @data-testid='anomaly-modal' or contains(@src, 'captcha-delivery.com')"
    " or (self::iframe and contains(@src, '_Incapsula_Resource'))"
    " or (@id='turnstile-widget' and not(ancestor::form))]"
)
_LOGIN_NAME = (
    r"(?:log|sign)[ _-]?(?:in|on)|anmelden|anmeldung|connexion|se connecter|iniciar sesi[oó]n"
    r"|accedi|entrar|вход|войти|ログイン|로그인|登录|登入"
)
_LOGIN_TITLE = _any_of(
    rf"(?:please |\w+ )?(?:{_LOGIN_NAME})(?: (?:to|or|with|required|bei|à)\b.*)?",
    r"authentication required|members only",
)
_LOGIN_PATH = _any_of(rf"/(?:wp-)?(?:{_LOGIN_NAME}|authwall|sso)(?:[/.]|$)")
_LOGIN_WORDS = _any_of(
    r"(?:log ?in|sign ?in|subscribe)(?: or [\w ]{1,25})? to (?:continue|view|see|read|access)",
    r"(?:must|need to|have to) (?:be (?:logged|signed)[ -]in|log ?in|sign ?in)\b",
)
_CONSENT_TITLE = _any_of(
    r"before you continue.*|bevor sie (?:zu .* weitergehen|fortfahren)|avant d.accéder à.*",
    r"(?:cookie |privacy )?consent(?: required)?|cookie ?wall|.*privacy gate",
    r"we (?:value|care about|respect) your privacy|your privacy(?: choices)?",
)
_CONSENT_HOST = _any_of(r"(?:consent|guce|myprivacy|cookiewall)\.[^.]+\.")
_CONSENT_WORDS = _any_of(r"cookie|consent|privacy|personal data|partners|datenschutz|einwillig")
_ACCEPT = _any_of(r"\b(?:accept|agree|allow all|akzeptieren|zustimmen|aceptar|accett|akkoord)")
_ERROR_TITLE = _any_of(
    r"404|error (?:404|410|50[0234])|(?:404|410|50[0234]) error",
    r"(?:error )?(?:404 )?(?:(?:page|file|article|content) )?not found(?: \(?404\)?)?",
    r"(?:50[0234] )?(?:internal server error|bad gateway|gateway time-?out)",
    r"(?:503 )?service (?:temporarily )?unavailable|(?:database|application|server) error",
    r"(?:this |the )?page (?:does not|doesn.t) exist|page (?:cannot|can.t|could not) be found",
    r"seite nicht gefunden|page (?:introuvable|non trouvée)|p[aá]gina n(?:o|ão) encontrada",
    r"страница не найдена|ページが見つかりません|페이지를 찾을 수 없습니다|页面不存在",
)


def find_wall(root: Element, url: str, text: str, *, has_more: bool = False) -> Wall | None:
    """For a page with little main content, `text`. `has_more` says that scripts may add to it."""
    size = len(text.encode())
    names = _names(root)

    def is_named(pattern: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(name) for name in names)

    says_bot = _BOT_WORDS.search(text)
    is_unlisted = size < _A_NOTICE and root.xpath("//meta[contains(@content, 'noindex')]")
    if (
        ((says_bot or size < _A_NOTICE) and _BOT_WIDGETS(root))
        or (says_bot and size < _FEW_WORDS)
        or (
            is_named(_BOT_TITLE)
            and (says_bot or size < _FEW_WORDS or is_unlisted)
            and not _has_code(root)
        )
    ):
        return Wall.BOT
    if is_named(_ERROR_TITLE) and size < _A_NOTICE and not _has_code(root):
        return Wall.ERROR

    about_login = is_named(_LOGIN_TITLE) or _LOGIN_PATH.search(urlsplit(url).path)
    asks_login = _LOGIN_WORDS.search(text)
    fields = _login_fields(root)
    if (
        (about_login and ("password" in fields or ("email" in fields and size < _FEW_WORDS)))
        or ((about_login or "password" in fields) and asks_login and size < _FEW_WORDS)
        or ("password" in fields and size < _FEW_WORDS and not has_more and not _paragraphs(text))
        or (asks_login and _says_only(_LOGIN_WORDS, text))
    ):
        return Wall.LOGIN

    if _can_accept(root) and (
        is_consent_host(url)
        or is_named(_CONSENT_TITLE)
        or (size < _A_NOTICE and _CONSENT_WORDS.search(text) and _says_only(_CONSENT_WORDS, text))
    ):
        return Wall.CONSENT
    return None


def is_consent_host(url: str) -> bool:
    """The forms on such a host can be as long as an article."""
    return bool(_CONSENT_HOST.match(urlsplit(url).netloc))


def is_wall_text(title: str, text: str) -> bool:
    """For a page that a third party has already turned into text."""
    if len(text.encode()) >= _A_NOTICE:
        return False
    page = etree.Element("html")
    etree.SubElement(page, "title").text = "".join(filter(str.isprintable, title))
    return find_wall(page, "", text) is not None


def _names(root: Element) -> list[str]:
    """What the page calls itself: the parts of its title, and its first heading."""
    heading = root.find(".//h1")
    title = " ".join((root.findtext(".//title") or "")[:300].split())
    names = _TITLE_SEPARATOR.split(title)
    if heading is not None:
        names.append(text_of(heading)[:300])
    return [name.strip(" .…!?") for name in names]


def _has_code(root: Element) -> bool:
    """A reference page on "404 Not Found" has an example; the error page itself has none."""
    return root.find(".//pre/code") is not None


def _says_only(subject: re.Pattern[str], text: str) -> bool:
    """Whether every paragraph, leaving aside headings and labels, is about the subject."""
    paragraphs = _paragraphs(text)
    return len(paragraphs) <= 6 and all(
        subject.search(line) and (subject is _CONSENT_WORDS or len(line) < 160)
        for line in paragraphs
    )


def _paragraphs(text: str) -> list[str]:
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    return [line for line in lines if len(line) > 60 or line.rstrip().endswith((".", "。"))]


def _login_fields(root: Element) -> set[str]:
    """Their types. Many sites keep a login form on every page, hidden or off to the side."""
    typed = ((field.get("type", "").lower(), field) for field in root.iter("input"))
    fields = islice((pair for pair in typed if pair[0] in ("password", "email")), 10)
    return {kind for kind, field in fields if not any(map(_is_aside, field.iterancestors()))}


def _is_aside(box: Element) -> bool:
    return (
        box.tag in ("header", "nav", "aside", "dialog", "template")
        or "hidden" in box.attrib
        or style_hides(box.get("style", ""))
    )


def _can_accept(root: Element) -> bool:
    return any(
        _ACCEPT.search(f"{control.get('value', '')} {raw_text(control)[:100]}")
        for control in islice(root.iter("button", "input", "a"), 200)
    )
