# The pilot's side of the jetways: clicks, the menu, and what the bridge has to show on the screen.

var Jetways = {
    AUTOMATIC: "/fgai/jetways/automatic",
    GUIDED: "/fgai/jetways/show-guidance",
    COMMAND: "jetways",
    STOP_COMMAND: "jetways-stop",
    NOTICE_S: 10,

    new: func(objects, gui) {
        var m = { parents: [Jetways], objects: objects, listeners: Listeners.new() };
        m.node = props.globals.getNode("/fgai/jetways", 1);
        foreach (var path; [Jetways.AUTOMATIC, Jetways.GUIDED]) {
            var setting = props.globals.getNode(path, 1);
            store(setting, setting.getValue() == nil or is_true(setting), "BOOL");
            setting.setAttribute("userarchive", 1);
        }
        m.guidance = Sign.new(250, 122, 36, [[4, 15], [24, 38], [70, 20], [99, 13]]);
        m.notice = Sign.new(760, 46, -48, [[3, 15]]);
        m.notice_timer = maketimer(Jetways.NOTICE_S, func m.notice.hide());
        m.notice_timer.singleShot = 1;
        m.dialog = JetwayDialog.new(gui, m);

        gui.add_item("jetways", "Jetways...", func m.dialog.open());
        gui.add_item("dock", "Dock the jetway", func m.send("dock"));
        gui.add_item("retract", "Retract the jetway", func m.send("retract"));
        gui.add_item("stop", "Put me at the stop", func m.send("to-stop", Jetways.STOP_COMMAND));

        var listen = func(path, callback) m.listeners.on_write(props.globals.getNode(path, 1), callback);
        listen("/fgai/jetways/clicked", func(node) m._on_click(to_number(node.getValue())));
        listen("/fgai/jetways/notice", func m._tell(text_at(m.node, "notice")));
        listen("/fgai/bridge/connected", func(node) node.getValue() or m._forget());
        listen("/fgai/replies/" ~ Jetways.COMMAND, func(node) m._accepted(node));
        listen("/fgai/replies/" ~ Jetways.STOP_COMMAND, func(node) {
            var words = m._accepted(node);
            if (size(words) and to_number(words[0], 100) != nil) m._reposition(num(words[0]));
        });
        m.listeners.on_write_below(m.node.getNode("guidance", 1), func m._guide());
        return m;
    },

    del: func {
        me.listeners.del();
        me.notice_timer.stop();
        foreach (var part; [me.dialog, me.guidance, me.notice]) part.del();
        me._forget();
    },

    send: func(line, name = nil) store_text(props.globals, "/fgai/commands/" ~ (name or me.COMMAND), line),

    send_to: func(command, name) me.send(command ~ " " ~ quoted(name)),

    # The nodes of all the jetways.
    all: func {
        var found = [];
        foreach (var index; keys(me.objects.by_index)) {
            var object = me.objects.by_index[index];
            if (object.native != nil and text_at(object.node, "jetway/state") != "") append(found, object.node);
        }
        return found;
    },

    # A model's click writes the ID of its native object.
    _on_click: func(id) {
        foreach (var node; me.all()) {
            if (me.objects.by_index[node.getIndex()].native.id == id) return me.send_to("toggle", text_at(node, "name"));
        }
    },

    # The words of a reply after its "ok". A refusal has none, and is shown.
    _accepted: func(node) {
        var reply = node.getValue() or "";
        if (find("error ", reply) == 0) store_text(me.node, "notice", substr(reply, 6));
        return find("ok ", reply) == 0 ? split(" ", substr(reply, 3)) : [];
    },

    # As FlightGear's Location menu does, since not every flight model can be moved otherwise.
    _reposition: func(ahead_m) {
        var heading = getprop("/orientation/heading-deg");
        # JSBSim puts its centre of gravity at the place given, and reports that of its origin.
        var aft_in = func(path) to_number(getprop("/fdm/jsbsim/" ~ path ~ "-x-in")) or 0;
        ahead_m -= (aft_in("inertia/cg") - aft_in("metrics/visualrefpoint")) * UserFacts.M_PER_IN;
        var place = geo.aircraft_position().apply_course_distance(heading, ahead_m);
        props.globals.getNode("/sim/presets").setValues({
            "latitude-deg": place.lat(), "longitude-deg": place.lon(), "heading-deg": heading, "altitude-ft": -9999,
            "airspeed-kt": 0, "offset-distance-nm": 0, "glideslope-deg": 0, onground: 1,
            # Any named place that is left would win over the position: an airport's, by its runway in use.
            "airport-id": "", "airport-requested": 0, runway: "", "runway-requested": 0, parkpos: "", carrier: "",
        });
        store_text(me.node, "notice", "");
        globals.settimer(func fgcommand("reposition"), 0, 1);  # not inside FlightGear's loop over its channels
    },

    _tell: func(text) {
        if (text == "") return me.notice.hide();
        me.notice.show([shortened(text, 200)]);
        me.notice_timer.restart(me.NOTICE_S);
    },

    _guide: func {
        var node = me.node.getNode("guidance");
        var (distance, steer, stand) = (text_at(node, "distance"), text_at(node, "steer"), text_at(node, "stand"));
        if (distance == "") return me.guidance.hide();
        var colour = distance == "STOP" or find("BACK", distance) == 0 ? "#ff5040" : "#ffd030";
        var way = { "left": "<<  left", "right": "right  >>", "straight": "on the line" }[steer] or "";
        var title = stand == "" ? "Jetway" : "Stand " ~ shortened(stand, 16);
        me.guidance.show([title, distance, way, text_at(node, "note")],
            [Sign.WHITE, colour, steer == "straight" ? "#60e070" : "#ffd030", Sign.WHITE]);
    },

    _forget: func {
        foreach (var path; ["guidance/distance", "guidance/steer", "guidance/stand", "guidance/note", "door"]) {
            store_text(me.node, path, "");
        }
    },
};
