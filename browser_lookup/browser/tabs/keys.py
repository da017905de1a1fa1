"""Key names as models write them, in Playwright's spelling."""

import re

from browser_lookup.errors import BadInput

_MODIFIERS = ("Control", "ControlOrMeta", "Meta", "Alt", "Shift")
_NAMED = (
    *("Enter", "Escape", "Tab", "Space", "Backspace", "Delete", "Insert", "Home", "End"),
    *("PageUp", "PageDown", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"),
    *(f"F{number}" for number in range(1, 13)),
)
_SPELLINGS = {name.lower(): name for name in _MODIFIERS + _NAMED} | {
    **dict.fromkeys(("ctrl", "control", "cmd", "command"), "ControlOrMeta"),
    **{way.lower(): f"Arrow{way}" for way in ("Up", "Down", "Left", "Right")},
    **{f"{way.lower()}arrow": f"Arrow{way}" for way in ("Up", "Down", "Left", "Right")},
    "option": "Alt",
    "return": "Enter",
    "esc": "Escape",
    "del": "Delete",
    "spacebar": "Space",
    "pgup": "PageUp",
    "pgdn": "PageDown",
}
_HYPHEN = re.compile(r"\b(ctrl|control|cmd|command|meta|alt|option|shift)-", re.IGNORECASE)


def key_chord(text: str) -> str:
    chord = "Space" if text == " " else _HYPHEN.sub(r"\1+", text.strip())
    *held, key = (_spell(part.strip()) for part in re.split(r"(?<=\w)\s*\+(?=.)", chord))
    is_key = key in _NAMED or (len(key) == 1 and "!" <= key <= "~")
    if not is_key or not set(held) <= set(_MODIFIERS):
        raise BadInput(
            f"{text[:30]!r} is not a key. Pass one such as Enter, Escape, Tab, ArrowDown or "
            "Control+A. To write text, use browser_type."
        )
    # A visible or attached browser shares the user's clipboard, which no page may be handed.
    if held and (key == "Insert" or (key.lower() == "v" and held != ["Shift"])):
        raise BadInput("Pasting is not allowed. Use browser_type to write the text.")
    return "+".join([*held, key.lower() if len(key) == 1 and set(held) - {"Shift"} else key])


def _spell(name: str) -> str:
    return _SPELLINGS.get(re.sub(r"[\s_-]", "", name.lower()), name)
