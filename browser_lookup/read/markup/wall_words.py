"""How walls word themselves.

A NAME is the whole of a title or heading. A DEMAND is a phrase that real pages seldom use. A TOPIC
is any word of the subject: it shows only that a sentence is not about something else.
"""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


BOT_NAME = _any_of(
    r"just a moment|one moment,? please|one more step",
    r"(?:security|browser|robot|bot|human) (?:check(?:point)?|verification)|client challenge",
    r"(?:verifying|checking) (?:your (?:request|browser|connection)|you are human)",
    r"are you (?:a )?(?:robot|human)|making sure you.re not a bot|bot or not|ddos-guard",
    r"pardon our interruption|access to this page has been denied",
    r"you have been blocked|安全验证|人机验证",
)
REFUSAL_NAME = _any_of(  # a notice about a closed road may be called that too
    r"attention required|access denied|request (?:rejected|blocked)|too many requests",
    r"(?:403 )?forbidden",
    r"zugriff verweigert|accès refusé|acceso denegado|доступ (?:запрещ[её]н|ограничен)",
)
BOT_DEMAND = _any_of(
    r"(?:verify|verifying|confirm|prove|make sure|making sure) (?:that )?you(?: are|.re) "
    r"(?:a |not a )?(?:human|robot|bot)\b",
    r"checking (?:your browser before|if the site connection is secure)",
    r"enable (?:javascript|js) and (?:cookies to continue|disable any ad ?blocker)",
    r"unusual traffic from your|you(?: have|.ve) been blocked|incapsula incident id",
    r"(?:solve|complete) the (?:following )?(?:captcha|challenge|security check)",
    r"(?:enter|type) the (?:characters|letters) (?:you see|shown|in the (?:image|picture))",
    r"made us think you were a bot",
    r"dass sie (?:ein mensch|kein roboter) sind|que vous (?:êtes (?:un )?humain|n.êtes pas un rob)",
    r"que (?:usted )?(?:eres|es) (?:un )?(?:ser )?humano|que no eres un robot|что вы не робот",
    r"ロボットではないことを|人間であることを確認|사람인지 확인|로봇이 아님을",
    r"请完成.{0,4}验证|您是真人",
)
BOT_TOPIC = _any_of(
    r"browser|connection|verif|secur|check|bots?\b|automat|block|permission|request|reference",
    r"javascript|cookies|wait|redirect|traffic|access|captcha|second|please",
    r"accès|acceso|zugriff|bloqu|доступ|验证",
)

MISSING_NAME = _any_of(
    r"(?:(?:error|erreur|errore|erro|fehler|fout|błąd|ошибка) )?404",
    r"error (?:410|50[0234])|(?:404|410|50[0234]) error",
    r"(?:error )?(?:404 )?(?:(?:page|file|article|content) )?not found(?: \(?404\)?)?",
    r"(?:50[0234] )?(?:internal server error|bad gateway|gateway time-?out)",
    r"503 service (?:temporarily )?unavailable",
    r"seite nicht gefunden|page (?:introuvable|non trouvée)|p[aá]gina n(?:o|ão) encontrada",
    r"pagina (?:non trovata|niet gevonden)|страница не найдена",
    r"ページが見つかりません|페이지를 찾을 수 없습니다|页面不存在",
)
FAULT_NAME = _any_of(  # or the name of a notice about a ferry, or of a page of help
    r"service (?:temporarily )?unavailable|(?:database|application|server) error",
    r"something went wrong|(?:down for|under) maintenance",
)
ERROR_DEMAND = _any_of(
    r"\bpage (?:you(?: are| were|.re)? (?:looking for|requested) )?"
    r"(?:(?:does not|doesn.t|no longer) exist|(?:cannot|can.t|could not|couldn.t) be found)",
    r"\bwe (?:cannot|can.t|could not|couldn.t) find (?:that|the|this) page",
    r"^(?:404|oops|sorry)?\W*(?:page not found|this page (?:is not|isn.t) available)\W*$",
)

_LOG_IN = (
    r"(?:log|sign)[ _-]?(?:in|on)|anmelden|anmeldung|connexion|se connecter|iniciar sesi[oó]n"
    r"|accedi|entrar|inloggen|zaloguj się|giriş yap|вход|войти|ログイン|로그인|登录|登入"
)
LOGIN_NAME = _any_of(
    rf"(?:please |\w+ )?(?:{_LOG_IN})(?: (?:to|or|with|required|bei|à)\b.*)?",
    r"authentication required|members only",
)
LOGIN_PATH = _any_of(rf"/(?:wp-)?(?:{_LOG_IN}|authwall|sso)(?:[/.]|$)")
LOGIN_DEMAND = _any_of(
    r"(?:log ?in|sign ?in|subscribe)(?: or [\w ]{1,25})? to (?:continue|view|see|read|access)",
    r"(?:must|need to|have to) (?:be (?:logged|signed)[ -]in|(?:log|sign) ?in(?: first)?[.!])",
    r"need an account to (?:continue|view|see|read|access)",
    r"this \w+ is (?:for (?:\w+ )?(?:subscribers|members) only|only for (?:subscribers|members))",
)
LOGIN_TOPIC = _any_of(
    _LOG_IN, r"logged|signed|passwor|account|credentials|your details|welcome back|angemeldet"
)

CONSENT_NAME = _any_of(
    r"before you continue.*|bevor sie (?:zu .* weitergehen|fortfahren)|avant d.accéder à.*",
    r"(?:cookie|privacy) consent|consent required|cookie ?wall|.*privacy gate",
    r"we (?:value|care about|respect) your privacy",
)
POLICY_NAME = _any_of(r"(?:our )?(?:cookies?|privacy) (?:policy|statement)")
CONSENT_HOST = _any_of(r"(?:consent|guce|myprivacy|cookiewall)\.[^.]+\.")
CONSENT_DEMAND = _any_of(r"cookie|consent|personal data|and our partners|einwillig|쿠키|クッキー")
CONSENT_TOPIC = _any_of(
    CONSENT_DEMAND.pattern, r"privacy|partners|datenschutz|accept|reject|choose|choice|settings"
)
ACCEPT = _any_of(
    r"\b(?:accept(?:er|eren)?|agree|allow all|akzeptieren|zustimmen|ace[pi]tar|accett[ao])\b",
    r"akkoord|принять|同意|동의",
)

# These raise no more than a suspicion.
CHECK_TOPICS = (  # stems; a page may touch on any one of them
    _any_of(  # who is asking
        r"\b(?:ro)?bots?\b|rob[oô]t?|captcha|automat|real person",
        r"\bhum[aá]i?n|\buman|mensch|\bmens\b|människ",
        r"mennesk|ihminen|człowiek|člov[eě]k|čovjek|\bember\b|insan|manusia|con người|binadamu",
        r"робот|\bбот|автомат|человек|людин|човек|άνθρωπ|ρομπότ|إنسان|انسان|روبوت|ربات|אנושי|רובוט",
        r"इंसान|मानव|मनुष्य|रोबोट|มนุษย์|บอท|人間|ロボット|[机機]器人|真人|人[类類]|사람|로봇",
    ),
    _any_of(  # proving it
        r"v[eé]rifi|confirm|conferm|\bprov(?:e|ing)\b|\bcheck|making sure|detect|prüf|bestätig",
        r"contr[oô]l|kontrol|compr[ou]|bevestig|bekr[äæe]ft|sikre|vahvist|varmist|tarkist|potwierd",
        r"sprawdz|weryfik|ověř|potvr[dď]|igazol|ellenőr",
        r"doğrula|meninjau|memeriksa|xác (?:minh|nhận)",
        r"провер|подтверд|перевір|підтверд|потвърд|επαληθ|επιβεβαι|تحقق|تأكد|تأیید|אימות|לאמת",
        r"पुष्टि|सत्यापि|ยืนยัน|ตรวจสอบ|確認|検証|[验驗][证證]|[检檢]查|확인|인증",
    ),
    _any_of(  # what is judged
        r"browser|navig[ae]teur|navegador|webbläsar",
        r"nettleser|selai[mn]|przeglądar|prohlížeč|böngész",
        r"tarayıcı|trình duyệt|браузер|متصفح|مرورگر",
        r"דפדפן|ब्राउज़?र|เบราว์เซอร์|ブラウザ|[浏瀏][览覽]器",
        r"브라우저|javascript|\bip\b|your (?:request|connection|network|device|session|visit)",
        r"ihrer? (?:anfrage|verbindung)",
        r"(?:votre|su|tu|sua) con+e(?:xi|ss|xã)|koneksi anda|соединени",
    ),
    _any_of(  # the suspicion
        r"s[ou]sp[ie]c|sospett|verd[aä]cht|подозрит|unusual|\bodd\b",
        r"too (?:fast|many)|flagged|abuse|malicious|\btraffic\b|ungewöhnlich|inusual|inhabituel",
        r"\bblocked|\bbanned|gesperrt|bloqu[eé]|заблокир|频繁|\bvpn\b",
        r"s[eé][cg]uri[td]|sicurezza|sicherheit|säkerhet",
        r"sikkerh|bezpe[cč]|bezpiecz|güvenli|keamanan",
        r"безопасн|безпек|ασφάλει|セキュリティ|安全|보안",
    ),
    _any_of(
        r"puzzle|slider|(?:tick|check) the box|enable cookies",
        r"press (?:and|&) hold|challenge|пазл|パズル|滑[块塊动動]|퍼즐",
    ),
    _any_of(  # the delay
        r"\bmoment|hold (?:on|tight)|hang (?:on|tight)",
        r"\bwait|\bseconds\b|redirect|let you (?:in|th)",
        r"to (?:continue|proceed|go on)|before (?:you )?(?:continu|proceed|access|go)|augenblick",
        r"try again|come back|reload|refresh|später|plus tard|más tarde|позже|稍后|しばらく",
        r"un instant|patient[ez]|espere|aguarde|attend[ei]",
        r"geduld|[öøo]g[oe]nblic?k|ø[yj]eblik|hetki",
        r"chwil|okamžik|pillanat|bekley|tunggu|подожд|зачека|お待ち|稍[候等]|잠시",
    ),
)
YOU_OR_WE = _any_of(r"\b(?:your?|we|our|continue|proceed)\b", r"^(?:drag|press|tick|solve|click)\b")
QUEUE = _any_of(
    r"\byou[^.]{0,30} in (?:line|(?:the|a|our) (?:virtual )?queue)|(?:ahead|in front) of you\b",
    r"your (?:place in|position in|number in|estimated wait)|(?:virtual|online) waiting room",
    r"(?:experiencing|due to) (?:very |unusually )?(?:high|heavy) (?:demand|traffic)",
    r"(?:site|store|we) (?:is|are) (?:very|too|extremely) busy|(?:it is|it.s|for) your turn",
    r"warte(?:schlange|raum)|wachtrij|file d.attente|(?:cola|fila|sala) (?:de espera|virtual)",
    r"en la (?:cola|fila)|na fila|sala d.attesa|sei in coda",
    r"\bi k[öø](?:e?n)?\b|jonossa|w kolejce|ve frontě|sırada(?:sı|ki)",
    r"antr[ie]an|hàng (?:đợi|chờ)|в очереди|у черзі|順番待ち|待合室|排[队隊]|대기(?:열|자| 순)",
)
SUBSCRIBING = _any_of(
    r"subscri|\bmembers?\b|premium|\babo\b|abonn|abbona|su[bs]cr[ií]|assin[ae]|prenumer|tilaa",
    r"subskryp|předplat|подпис|передплат|会員|有料|订阅|訂閱|구독|유료",
    r"(?:sign|log) ?in (?:to|or)|register|(?:an|free) account",
)
SUBSCRIBERS = _any_of(
    r"subscribers|become a member|abonnenten|abonnés|abonnees|abonnenter|abbonati|suscriptores",
    r"assinantes|prenumeranter|tilaajille|subskrybentów|předplatitele",
    r"подписчик|有料会員|유료 ?회원",
)
READING_ON = _any_of(
    r"(?:continue|keep) reading|read (?:on\b|the (?:full|rest|whole)|this (?:article|story))",
    r"(?:rest of|unlock|to read) (?:this|the)",
    r"(?:article|story|post|content) is (?:for|only|excl|res)",
    r"free (?:articles?|stories)|already an? (?:subscriber|member)|(?:unlimited|full) access",
    r"weiter(?:zu)?lesen|lesen sie weiter|vollständigen artikel",
    r"lire la suite|réservée? aux|reste .{0,8}à lire|(?:seguir|sigue|continuar|continúa) leyendo",
    r"exclusiv[oa] para|continu\w+ (?:a legger|lendo|a ler)|riservato agli|verder (?:te )?lezen",
    r"lees verder|läsa? vidare|l[eæ]se? videre|czyta[jć] dalej|дочитать|продолжить чтение",
    r"читать дальше|続き[をは]|限定|继续阅读|阅读全文|繼續閱讀|계속 읽|전용",
)
