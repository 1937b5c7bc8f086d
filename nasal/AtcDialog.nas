# The user's requests to air traffic control: a dialog, and a key that asks for whatever comes next.

var AtcDialog = {
    COMMAND: "atc",
    KEY: 92,  # the backslash
    LINES: 2,
    LINE_BYTES: 68,
    REQUESTS: [["Pushback", "pushback"], ["Taxi", "taxi"], ["Line up", "line-up"], ["Take-off", "take-off"],
        ["Landing", "landing"], ["Stand", "stand"]],

    new: func(gui, radio) {
        var m = { parents: [AtcDialog], radio: radio, listeners: Listeners.new() };
        m.node = props.globals.getNode("/fgai/atc", 1);
        m.key = m.node.initNode("key", AtcDialog.KEY, "INT");
        var dialog = m.dialog = Dialog.new(gui, "atc", "Air traffic control", func m._refresh());
        var ask = func(what) func m._ask(what);

        var row = dialog.row().label("Request:", 70);
        foreach (var request; m.REQUESTS) row.button(request[0], ask(request[1])).only_if("on").applies("name").applies("airport");
        row.stretch().button("Cancel", func m._send("request cancel")).only_if("on");
        dialog.row().label("Runway or stand:", 120).field("name", 90).label("  Airport:", 70).field("airport", 70)
            .label("  (both optional)").stretch();
        dialog.rule();
        dialog.row().text("station", 380).stretch().button("Tune COM1", func m._tune()).only_if("untuned");
        for (var i = 0; i < m.LINES; i += 1) dialog.row().text("said[" ~ i ~ "]", 480);
        gui.add_item("atc", "Air traffic control...", func dialog.open());

        m.listeners.on_write(props.globals.getNode("/devices/status/keyboard/event", 1), func(event) m._on_key(event));
        m.listeners.on_write(props.globals.getNode("/fgai/replies/" ~ m.COMMAND, 1), func m._on_reply());
        m.listeners.on_write(m.node.getNode("clearance", 1), func m.refusal = "");
        m.refusal = "";
        return m;
    },

    del: func {
        me.listeners.del();
        me.dialog.del();
    },

    _send: func(line) store_text(props.globals, "/fgai/commands/" ~ me.COMMAND, line),

    _ask: func(what) {
        var line = "request " ~ what;
        foreach (var name; ["name", "airport"]) {
            var text = string.trim(text_at(me.dialog.values, name));
            if (text != "") line ~= " " ~ name ~ "=" ~ quoted(text);
        }
        me._send(line);
    },

    # An aircraft's or the user's own binding comes first.
    _on_key: func(event) {
        var key = me.key.getValue();
        if (event.getValue("key") != key or !event.getValue("pressed")) return;
        if (key > 0 and props.globals.getNode("/input/keyboard/key[" ~ key ~ "]/binding") == nil) me._send("request");
    },

    # What the radio does not tell is shown on the screen.
    _on_reply: func {
        var reply = text_at(props.globals, "/fgai/replies/" ~ me.COMMAND);
        var (is_refusal, text) = (find("error ", reply) == 0, substr(reply, find(" ", reply ~ " ")));
        me.refusal = is_refusal ? string.trim(text) : "";
        if (text != "" and !me.dialog.is_open.getValue() and (is_refusal or !me._is_tuned())) screen.log.write(latin1(text));
    },

    _mhz: func to_number(value_at(me.node, "frequency-mhz")) or 0,

    _is_tuned: func me.radio.is_tuned(me._mhz()),

    _tune: func setprop("/instrumentation/comm/frequencies/selected-mhz", me._mhz()),

    _refresh: func {
        var (dialog, on) = (me.dialog, is_true(props.globals.getNode("/fgai/traffic/enabled")));
        var station = on ? text_at(me.node, "station") : "";
        dialog.flag("on", on);
        dialog.flag("untuned", station != "" and !me._is_tuned());
        dialog.set("station", station != "" ? sprintf("%s, %.3f", station, me._mhz())
            : on ? "No request is open." : "Traffic is off, and so is its control.");
        dialog.set_lines("said", me.refusal or (on ? text_at(me.node, "clearance") : ""), me.LINES, me.LINE_BYTES);
    },
};
