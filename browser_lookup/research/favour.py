"""Which pages a question's intent prefers, as a factor on their passages' scores."""

from browser_lookup.net.urls import page_key
from browser_lookup.research.findings import Finding
from browser_lookup.research.fusion import is_official
from browser_lookup.research.planning import Plan

_OFFICIAL_FAVOUR = 2.0
_NEW_FAVOUR = 3.0
_NEWNESS_HALF_LIFE_DAYS = 180


def favour_of(plan: Plan, finding: Finding) -> float:
    favour = _OFFICIAL_FAVOUR if is_official(finding.source.url, plan) else 1.0
    if not plan.intent.prefers_new:
        return favour
    changed, period = finding.last_changed, plan.intent.period
    # An undated page, such as a project's download page, is as likely new as old.
    age = max((plan.today - changed).days, 0) if changed else _NEWNESS_HALF_LIFE_DAYS
    newness: float = 0.5 ** (age / _NEWNESS_HALF_LIFE_DAYS)
    if period:  # beside today's page, last month's is old
        is_fresh = age <= period.span.days if changed else _was_found_fresh(plan, finding)
        newness = 1 if is_fresh else newness / 4
    return float(favour * _NEW_FAVOUR**newness)


def _was_found_fresh(plan: Plan, finding: Finding) -> bool:
    return page_key(finding.source.url) in plan.fresh_pages
