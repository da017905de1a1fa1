"""Writes text/locales.json from Babel's copy of the Unicode CLDR: python -m training.locales"""

import json
from pathlib import Path

from browser_lookup.text import locales

WIDELY_READ = "en de es fr it pt nl sv da no fi pl cs ro hu tr id ru uk el ar hi th"


def main() -> None:
    lines = (
        f'"{language}": {json.dumps(locales.names_from_babel(language), ensure_ascii=False)}'
        for language in WIDELY_READ.split()
    )
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    Path(locales.__file__).with_suffix(".json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
