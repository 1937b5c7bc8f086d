"""A scripted user in the real FlightGear, which is started with OPTIONS. They hear what the screen shows."""

import json

import numpy as np

from tests.support.paths import REPO

OPTIONS = [f"--fg-aircraft={REPO / 'tests/support'}", "--aircraft=airliner", "--fdm=null"]
OPTIONS += [f"--prop:/sim/instrumentation/path={REPO / 'tests/support/airliner/instruments.xml'}"]
COM1, CLEARANCE = "/instrumentation/comm/frequencies/selected-mhz", "/fgai/atc/clearance"

# A leg is [latitude, longitude, metres above the sea or nil for the ground, m/s], and backwards below 0 m/s.
MOVER = """
    var me_ = globals.scripted = { legs: [], obeys: 1, speed: 0 };
    me_.timer = maketimer(0, func {
        var (dt, at) = (getprop("/sim/time/delta-sec"), geo.aircraft_position());
        var is_held = me_.obeys and find(", hold ", getprop("/fgai/atc/clearance") or "") >= 0;
        var wanted = size(me_.legs) and !is_held ? math.abs(me_.legs[0][3]) : 0;
        me_.speed += math.clamp(wanted - me_.speed, -2 * dt, 2 * dt);
        var (to_go, alt, flies, sign) = (me_.speed * dt, at.alt(), 0, 1);
        while (to_go > 0 and size(me_.legs)) {
            var leg = me_.legs[0];
            var to = geo.Coord.new().set_latlon(leg[0], leg[1]);
            var (course, left) = (at.course_to(to), at.distance_to(to));
            (flies, sign) = (leg[2] != nil, math.sgn(leg[3]));
            if (flies) alt += (leg[2] - alt) * math.min(to_go / math.max(left, 0.1), 1);
            if (left > 1) setprop("/orientation/heading-deg", geo.normdeg(course + (sign < 0) * 180));
            at.apply_course_distance(course, math.min(to_go, left));
            if (left <= to_go) me_.legs = subvec(me_.legs, 1);
            to_go -= left;
        }
        if (!size(me_.legs)) me_.speed = 0;
        var ground = geo.elevation(at.lat(), at.lon(), flies ? alt + 100 : alt + 4) or 0;
        alt = flies ? math.max(alt, ground + 3) : ground + 3;
        setprop("/position/latitude-deg", at.lat());
        setprop("/position/longitude-deg", at.lon());
        setprop("/position/altitude-ft", alt * M2FT);
        setprop("/position/altitude-agl-ft", (alt - ground) * M2FT);
        setprop("/velocities/groundspeed-kt", me_.speed * MPS2KT);
        setprop("/scripted/legs", size(me_.legs));
    });
    me_.timer.start();
    return "";
"""
EAR = """
    globals.heard = [];
    foreach (var voice; ["atc", "pilot", "ai-plane"]) setlistener("/sim/messages/" ~ voice, func(node) {
        var mhz = getprop("COM1");
        append(globals.heard, sprintf("%s|%s|%.2f|%s", mhz, node.getName(), systime(), node.getValue()));
    });
    return "";
""".replace("COM1", COM1)
ON_TCAS = """
    var count = 0;
    foreach (var node; props.getNode("/ai/models").getChildren("aircraft")) {
        var level = node.getValue("tcas/threat-level");
        if (!node.getValue("valid") or level == nil or level < 0) continue;
        var at = func(name) node.getValue("position/" ~ name ~ "-deg");
        var there = geo.Coord.new().set_latlon(at("latitude"), at("longitude"));
        count += geo.aircraft_position().distance_to(there) < 40 * NM2M;
    }
    return count;
"""


class Pilot:
    def __init__(self, fg, moves=True):
        self._fg, self._heard = fg, []
        for script in (EAR, MOVER)[: 1 + moves]:
            fg.nasal(script)
        fg.set("/instrumentation/comm[1]/frequencies/selected-mhz", 136.9)  # away from the ATIS
        fg.fill("/instrumentation/tcas", {"serviceable": True, "inputs/mode": 3})

    def follow(self, legs, obeys=True):
        for first in range(0, len(legs), 20):
            more = json.dumps([list(leg) for leg in legs[first : first + 20]]).replace("null", "nil")
            self._fg.nasal(f'scripted.obeys = {obeys:d}; scripted.legs ~= {more}; return "";')

    @property
    def legs_left(self):
        return int(self._fg.nasal("return size(scripted.legs);"))

    @property
    def on_tcas(self):
        return int(self._fg.nasal(ON_TCAS))

    @property
    def heard(self):
        """What went to the voices: (MHz on COM1, voice, the computer's time, words)."""
        while text := self._fg.nasal(f'var n = {len(self._heard)}; return n < size(heard) ? heard[n] : "";'):
            mhz, voice, time_s, words = text.split("|")
            self._heard.append((float(mhz), voice, float(time_s), words))
        return self._heard


class Recorder:
    """Has OpenAL write FlightGear's sound to a file."""

    RATE = 16_000

    def __init__(self, simulator, folder):
        self.file, settings = folder / "sound.wav", folder / "alsoft.conf"
        general = f"drivers=wave\nfrequency={self.RATE}\nchannels=mono\nsample-type=int16"
        settings.write_text(f"[general]\n{general}\n[wave]\nfile={self.file}\n")
        simulator.environment["ALSOFT_CONF"] = str(settings)
        simulator.has_sound = True

    @property
    def now(self):
        return self.file.stat().st_size // 4 * 4

    def speech_s(self, since):
        """For how long it was loud, with most of its power in the band of speech."""
        samples = np.frombuffer(self.file.read_bytes()[since : self.now], np.int16).astype(float)
        tenths = samples[: len(samples) // 1600 * 1600].reshape(-1, 1600)
        power = np.abs(np.fft.rfft(tenths)) ** 2
        is_speech = power[:, 15:400].sum(axis=1) > 0.6 * power.sum(axis=1)
        return np.count_nonzero(is_speech & (tenths.std(axis=1) > 100)) / 10
