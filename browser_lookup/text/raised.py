"""How raised text is written on one line."""


def raised(text: str) -> str:
    """So that 10⁶ cannot be read as 106."""
    if text in ("st", "nd", "rd", "th") or not any(map(str.isalnum, text)) or "[" in text:
        return text
    return f"^{text}" if text.lstrip("-−+").isalnum() else f"^({text})"
