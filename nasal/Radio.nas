# Tells a bridge what the radios are tuned to, and shows and speaks its calls (fgai/atc/radio/channels.py).
# FlightGear's voices cannot be stopped, and talk over each other, so a call waits for its turn here too.

var Radio = {
    EVERY_S: 0.25,
    STALE_S: 5,
    SAME_MHZ: 0.006,
    VOICES: ["atc", "approach", "ground", "pilot", "ai-plane"],
    S_PER_LETTER: 0.07,  # of what FlightGear's own ATC says

    new: func {
        var m = { parents: [Radio], listeners: Listeners.new(), calls: [], tuned: [], free_at: 0, speaks: 0 };
        m.node = props.globals.getNode("/fgai/radio", 1);
        m.connected = props.globals.getNode("/fgai/bridge/connected", 1);
        m.timer = maketimer(Radio.EVERY_S, func m._look());
        m.listeners.on_write(m.connected, func m.connected.getValue() ? m.timer.start() : m.timer.stop());
        m.listeners.on_write(m.node.getNode("call", 1), func(node) m._hear(split("|", node.getValue() ~ "")));
        foreach (var voice; Radio.VOICES) {
            m.listeners.on_write(props.globals.getNode("/sim/messages/" ~ voice, 1), func(node) {
                if (!m.speaks) m.free_at = math.max(m.free_at, systime()) + size((node.getValue() or "") ~ "") * m.S_PER_LETTER;
            });
        }
        return m;
    },

    del: func {
        me.timer.stop();
        me.listeners.del();
    },

    is_tuned: func(mhz) {
        foreach (var each; me.tuned) if (math.abs(each - mhz) < me.SAME_MHZ) return 1;
        return 0;
    },

    _hear: func(fields) {
        if (size(fields) != 4 or num(fields[0]) == nil or num(fields[2]) == nil or vecindex(me.VOICES, fields[1]) == nil) return;
        append(me.calls, { mhz: num(fields[0]), voice: fields[1], seconds: num(fields[2]), text: fields[3], at: systime() });
        me._look();
    },

    _look: func {
        me._tell();
        while (size(me.calls) and (systime() > me.calls[0].at + me.STALE_S or !me.is_tuned(me.calls[0].mhz))) {
            me.calls = subvec(me.calls, 1);
        }
        if (!size(me.calls) or systime() < me.free_at) return;
        var first = me.calls[0];
        (me.calls, me.free_at, me.speaks) = (subvec(me.calls, 1), systime() + first.seconds, 1);
        store_text(props.globals, "/sim/messages/" ~ first.voice, first.text);
        me.speaks = 0;
    },

    _tell: func {
        var words = [];
        me.tuned = [];
        foreach (var comm; props.globals.getNode("/instrumentation", 1).getChildren("comm")) {
            var mhz = to_number(value_at(comm, "frequencies/selected-mhz"), 1000);
            foreach (var name; ["operable", "serviceable", "volume"]) {
                if (value_at(comm, name) != nil and !is_true(comm.getNode(name))) mhz = nil;
            }
            if (mhz == nil) continue;
            append(me.tuned, mhz);
            append(words, sprintf("%.3f", mhz));
        }
        store_text(me.node, "tuned", string.join(" ", words));
        var callsign = text_at(props.globals, "/sim/multiplay/callsign");
        if (callsign == "" or callsign == "callsign") callsign = text_at(props.globals, "/sim/user/callsign");
        store_text(me.node, "callsign", substr(callsign, 0, 40));
    },
};
