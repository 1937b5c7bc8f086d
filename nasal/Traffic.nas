# The add-on's side of a bridge's traffic. Missions need its facts too, so those are always told.

var Traffic = {
    EVERY_S: 1,
    OWN_RANGE_M: 200 * NM2M,  # FlightGear keeps its own aircraft this far from the user

    new: func(gui) {
        var m = { parents: [Traffic], listeners: Listeners.new() };
        m.own = HeldSwitch.new("/sim/traffic-manager/enabled", 0);  # off, FlightGear removes its own aircraft
        m.node = props.globals.getNode("/fgai/traffic", 1);
        m.facts = TrafficFacts.new(m.node);
        m.dialog = TrafficDialog.new(gui, m.node);
        m.timer = maketimer(Traffic.EVERY_S, func Replay.is_on() or m._look());
        m.facts_timer = maketimer(Traffic.EVERY_S, func m.facts.tell());
        m.facts_timer.start();
        m.facts.tell();
        gui.add_item("traffic", "Traffic...", func m.dialog.open());
        m._forget();
        m.listeners.on_write(m.node.getNode("enabled"), func(node) is_true(node) ? m._start() : m._stop());
        m.listeners.on_write(props.globals.getNode("/fgai/bridge/connected"), func(node) node.getValue() or m._forget());
        return m;
    },

    del: func {
        me.facts_timer.stop();
        me._forget();
        foreach (var part; [me.listeners, me.dialog, me.own]) part.del();
    },

    _start: func {
        me.timer.start();
        me._look();
    },

    _look: func {
        var (user, icao) = (geo.aircraft_position(), text_at(me.node, "airport"));
        if (icao == "" or me._place(icao, user).distance_to(user) < me.OWN_RANGE_M) me.own.hold();
        else me.own.release();
    },

    # An airport that FlightGear does not list is taken to be where the user is.
    _place: func(icao, user) {
        var listed = call(func airportinfo(icao), [], nil, nil, var errors = []);
        return listed == nil ? user : geo.Coord.new().set_latlon(listed.lat, listed.lon);
    },

    _stop: func {
        me.timer.stop();
        me.own.release();
    },

    # What the bridge has shown.
    _forget: func {
        store(me.node.getNode("enabled", 1), 0, "BOOL");
        foreach (var name; ["airport", "landing-runway", "take-off-runway", "remark", "user-stand", "awake", "nearby"]) {
            store_text(me.node, name, "");
        }
        foreach (var name; ["aircraft", "parked", "airborne"]) store(me.node.getNode(name, 1), 0, "INT");
    },
};
