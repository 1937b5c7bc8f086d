"""Makes up registrations of the country that an airport is in."""

import random
import string

# By the start of an airport's ICAO code. @ is a letter, # a digit, and % a digit other than 0.
_PATTERNS = """
A P2-@@@; B TF-@@@; BG OY-@@@; C C-G@@@; DA 7T-V@@; DG 9G-@@@; DN 5N-@@@; DT TS-@@@; D TU-@@@; EB OO-@@@
ED D-E@@@; ET D-E@@@; EE ES-@@@; EF OH-@@@; EG G-@@@@; EH PH-@@@; EI EI-@@@; EK OY-@@@; EL LX-@@@; EN LN-@@@
EP SP-@@@; ES SE-@@@; EV YL-@@@; EY LY-@@@; FB A2-@@@; FL 9J-@@@; FM 5R-@@@; FN D2-@@@; FQ C9-@@@; FV Z-@@@
FY V5-@@@; FZ 9Q-@@@; F ZS-@@@; GC EC-@@@; GM CN-@@@; G 6V-@@@; HA ET-@@@; HE SU-@@@; HT 5H-@@@; HU 5X-@@@
H 5Y-@@@; LB LZ-@@@; LC 5B-@@@; LD 9A-@@@; LE EC-@@@; LF F-G@@@; LG SX-@@@; LH HA-@@@; LI I-@@@@; LJ S5-@@@
LK OK-@@@; LL 4X-@@@; LM 9H-@@@; LO OE-@@@; LP CS-@@@; LR YR-@@@; LS HB-@@@; LT TC-@@@; LY YU-@@@; LZ OM-@@@
MG TG-@@@; MH HR-@@@; MM XB-@@@; MP HP%###; MR TI-@@@; MU CU-@%###; MY C6-@@@; NF DQ-@@@; NT F-O@@@
NW F-O@@@; NZ ZK-@@@; OE HZ-@@@; OI EP-@@@; OJ JY-@@@; OM A6-@@@; OP AP-@@@; RC B%####; RJ JA%###; RO JA%###
RK HL%###; RP RP-C%###; SA LV-@@@; SB PT-@@@; SC CC-@@@; SE HC-@@@; SG ZP-@@@; SK HK%###; SL CP%###; SP OB%###
SU CX-@@@; SV YV%###; S PT-@@@; TF F-O@@@; UA UP-@%###; UK UR-@@@; UM EW%##@@; U RA%####; VC 4R-@@@
VG S2-@@@; VN 9N-@@@; VT HS-@@@; VV VN-@%##; V VT-@@@; WB 9M-@@@; WM 9M-@@@; WS 9V-@@@; W PK-@@@; Y VH-@@@
ZM JU%###; Z B%##@
"""
PATTERNS = dict(entry.split() for entry in _PATTERNS.strip().replace("\n", ";").split(";"))
AMERICAN = "N%##@@"  # also where the code is no ICAO one, as at most small fields in the United States
_SIGNS = {"@": string.ascii_uppercase, "#": string.digits, "%": string.digits[1:]}


def registration(icao: str, chance: random.Random) -> str:
    pattern = PATTERNS.get(icao[:2]) or PATTERNS.get(icao[0]) if len(icao) == 4 and icao.isalpha() else None
    return "".join(chance.choice(_SIGNS.get(sign, sign)) for sign in pattern or AMERICAN)
