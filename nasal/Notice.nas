# Tells the pilot, once, why the world stands still, or that the bridge is of another version.

var Notice = {
    GRACE_S: 15,  # after the scenery has loaded, or the bridge has gone
    SHOWN_S: 15,
    MISSING: ["fgai: no bridge is running, so its jetways and traffic are missing.", "To start it: fgai run --traffic auto"],
    REPLAY: ["fgai: its traffic and jetways are not part of a replay.", "They stand still, and go on when the replay ends."],
    CURE: "Run fgai install, then restart FlightGear and the bridge.",

    new: func(objects, version) {
        var m = { parents: [Notice], objects: objects, version: version, waited_s: 0, has_met: 0, sign: Sign.new(620, 52, 40, [[6, 16], [27, 16]]) };
        m.node = props.globals.getNode("/fgai/bridge", 1);
        m.expected = m.node.initNode("expected", 1, "BOOL");
        m.theirs = m.node.initNode("version", "", "STRING");
        m.timer = maketimer(Notice.SHOWN_S, func m.sign.hide());
        m.timer.singleShot = 1;
        m.poller = maketimer(1, func m._look());
        m.poller.start();
        return m;
    },

    del: func {
        me.poller.stop();
        me.timer.stop();
        me.sign.del();
    },

    _look: func {
        if (!getprop("/sim/sceneryloaded")) return;
        var differs = func(what) ["fgai: the add-on is version " ~ me.version ~ ", and the bridge is " ~ what ~ ".", me.CURE];
        if (is_true(me.node.getNode("connected"))) {
            me.has_met = 1;
            me._miss_no_more();
            var theirs = me.theirs.getValue();
            if (theirs != "" and theirs != me.version) me._tell("version", differs(shortened(theirs, 20)));
            if (Replay.is_on() and size(me.objects.by_index)) me._tell("replay", me.REPLAY);
            return;
        }
        me.theirs.setValue("");
        var magic = split(",", substr(text_at(props.globals, "/fgai/link/in"), 0, 20))[0];
        if (find("fgai", magic) == 0 and magic != wire.MAGIC) return me._tell("version", differs("another"));
        if (size(me.objects.by_index)) {  # a script uses the add-on alone, or a bridge's objects are still leaving
            if (!me.has_met) me._first_time("missing");
            return me._miss_no_more();
        }
        me.waited_s += 1;
        if (!me.expected.getValue()) return;
        if (getprop(UdpChannels.PORT_TAKEN)) {
            me._tell("port", ["fgai: no bridge can connect, as another program has UDP port " ~ getprop("/fgai/port") ~ ".",
                "End it, or give FlightGear --prop:/fgai/port=N and the bridge --port N."]);
        } elsif (me.waited_s > me.GRACE_S) {
            me._tell("missing", me.MISSING);
        }
    },

    _tell: func(kind, lines) {
        if (!me._first_time(kind)) return;
        store_text(me.node, "notice", string.join(" ", lines));
        logprint(LOG_WARN, string.join(" ", lines));
        me.sign.show(lines);
        me.timer.restart(me.SHOWN_S);
    },

    _miss_no_more: func {
        me.waited_s = 0;
        if (find("fgai: no bridge", text_at(me.node, "notice")) != 0) return;
        store_text(me.node, "notice", "");
        me.sign.hide();
    },

    _first_time: func(kind) {
        var told = me.node.getNode("told/" ~ kind, 1);
        if (told.getValue()) return 0;
        told.setBoolValue(1);
        told.setAttribute("preserve", 1);  # through a reset
        return 1;
    },
};
