"""Any text as a level of a topic, or as a payload."""

import hashlib
import json
import re
from urllib.parse import quote

LEVEL_CHARACTERS = 1000
UPDATES, REPORTS = "world", "mirrors"  # the topics to the mirrors, and from each below its name

# Separators, wildcards, and the code points for which a broker may drop the connection.
_NON_CHARACTERS = "".join(chr(plane << 16 | last) for plane in range(17) for last in (0xFFFE, 0xFFFF))
_UNFIT = re.compile(rf"[%/+#\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0-\ufdef{_NON_CHARACTERS}]")


def level(name: str) -> str:
    """Different names give different levels."""
    text = _UNFIT.sub(lambda found: quote(found[0], safe="", errors="surrogatepass"), name)
    if len(text) > LEVEL_CHARACTERS:
        return f"{text[:LEVEL_CHARACTERS]}~{hashlib.sha256(text.encode()).hexdigest()[:16]}"
    return text or "%"


def payload(content: object) -> bytes:
    """Text as it is, and anything else as JSON."""
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, default=str)
    return text.encode(errors="backslashreplace")
