"""Which pages a question's intent prefers, as a factor on their passages' scores."""

from browser_lookup.research.findings import Finding
from browser_lookup.research.fusion import is_official
from browser_lookup.research.planning import Plan

_OFFICIAL_FAVOUR = 2.0
_NEW_FAVOUR = 3.0
_NEWNESS_HALF_LIFE_DAYS = 180


def favour_of(plan: Plan, finding: Finding) -> float:
    favour = _OFFICIAL_FAVOUR if is_official(finding.source.url, plan) else 1.0
    if plan.timing.prefers_new:
        # An undated page, such as a project's download page, is as likely new as old.
        changed = finding.last_changed
        age = max((plan.today - changed).days, 0) if changed else _NEWNESS_HALF_LIFE_DAYS
        favour *= _NEW_FAVOUR ** (0.5 ** (age / _NEWNESS_HALF_LIFE_DAYS))
    return favour
