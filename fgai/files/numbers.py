"""Numbers and coordinates, as scenery authors write them."""

import math
import re


def parse_coordinate(text: str, hemispheres: str) -> float:
    """Degrees from `N63 59.726`, `W-3 -20.793`, `63 59 43.6 N` or `-22.6`. `hemispheres` is NS or EW."""
    clean = text.strip().upper().replace(",", ".")
    letters = re.sub(r"[\d\s.:°'\"+-]", "", clean)
    parts = re.findall(r"[\d.]+", clean)
    at_an_end = clean.startswith(letters) or clean.endswith(letters)
    if letters in ("", *hemispheres) and at_an_end and 1 <= len(parts) <= 3:
        numbers = [parse_number(part) for part in parts]
        degrees = sum(number / 60**place for place, number in enumerate(numbers))
        if max(numbers[1:], default=0) <= 60 and degrees <= (90 if hemispheres == "NS" else 180):
            # Some editors write a minus as well as the S or W.
            return -degrees if letters == hemispheres[1] or "-" in clean else degrees
    raise ValueError(f'"{text[:40]}" is not a coordinate. Write it like "{hemispheres[0]}63 59.726"')


def parse_number(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f'"{text[:40]}" is not a number. Write one like 12.5')
    return number
