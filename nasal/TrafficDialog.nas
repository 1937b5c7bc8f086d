# The traffic's dialog: it shows what is below /fgai/traffic, and sends commands.

var TrafficDialog = {
    COMMAND: "traffic",
    PERCENTS: [0, 25, 50, 75, 100],
    ANSWER_LINES: 2,
    LINE_BYTES: 68,

    new: func(gui, node) {
        var m = { parents: [TrafficDialog], node: node };
        var dialog = m.dialog = Dialog.new(gui, "traffic", "Traffic", func m._refresh());
        var send = func(line) func m._send(line);

        dialog.row().label("Traffic:", 80)
            .radio("on", "on", func m._is_on() or m._send("traffic auto")).only_if("connected")
            .radio("off", "off", send("traffic off")).only_if("connected").stretch();
        dialog.row().label("Airport:", 80).text("airport", 400);
        dialog.row().label("Runways:", 80).text("runways", 400);
        dialog.row().label("Region:", 80).text("region", 400);
        dialog.row().text("remark", 480);
        var row = dialog.row().label("Density:", 80);
        foreach (var percent; m.PERCENTS) {
            row.radio(percent ~ "%", "density-" ~ percent, send(sprintf("density %.2f", percent / 100))).only_if("on");
        }
        row.stretch();
        dialog.rule();

        dialog.row().label("Your stand:", 80).text("stand", 150).stretch()
            .button("Ask for any", send("stand")).only_if("on").button("Give it up", send("stand none")).only_if("has-stand");
        dialog.row().label("By name:", 80).field("name", 150).button("Ask for it", func m._ask_by_name()).applies("name")
            .only_if("on").stretch();
        dialog.rule();
        for (var i = 0; i < m.ANSWER_LINES; i += 1) dialog.row().text("answer[" ~ i ~ "]", 480);
        return m;
    },

    del: func me.dialog.del(),

    open: func me.dialog.open(),

    _is_on: func is_true(me.node.getNode("enabled")),

    _send: func(line) store_text(props.globals, "/fgai/commands/" ~ me.COMMAND, line),

    _ask_by_name: func {
        var name = string.trim(text_at(me.dialog.values, "name"));
        me._send(name == "" ? "stand" : "stand name=" ~ quoted(name));
    },

    _refresh: func {
        var (dialog, node, on) = (me.dialog, me.node, me._is_on());
        var connected = is_true(props.globals.getNode("/fgai/bridge/connected"));
        var (airport, landing, stand) = (text_at(node, "airport"), text_at(node, "landing-runway"), text_at(node, "user-stand"));
        dialog.flag("connected", connected);
        dialog.flag("on", on);
        dialog.flag("off", !on);
        dialog.flag("has-stand", stand != "");
        var density = to_number(value_at(node, "density")) or 0;
        foreach (var percent; me.PERCENTS) dialog.flag("density-" ~ percent, on and math.abs(100 * density - percent) < 12.5);
        dialog.set("airport", !connected ? "no bridge is running. Start it with: fgai run"
            : !on ? "" : airport == "" ? "none is near"
            : airport ~ ": " ~ text_at(node, "aircraft") ~ " aircraft, " ~ text_at(node, "parked") ~ " of them parked");
        dialog.set("runways", landing != "" ? "landing " ~ landing ~ ", take-off " ~ text_at(node, "take-off-runway")
            : airport != "" ? "none" : "");
        dialog.set("region", on ? shortened(text_at(node, "airborne") ~ " in the air; awake: " ~ text_at(node, "awake"), 56) : "");
        dialog.set("remark", shortened(text_at(node, "remark"), me.LINE_BYTES));
        dialog.set("stand", stand == "" ? "none" : shortened(stand, 20));
        var reply = text_at(props.globals, "/fgai/replies/" ~ me.COMMAND);
        dialog.set_lines("answer", substr(reply, find(" ", reply ~ " ")), me.ANSWER_LINES, me.LINE_BYTES);  # after `ok` or `error`
    },
};
