# The user's calls for a tug and for the apron's vehicles.

var ApronDialog = {
    COMMAND: "apron",
    WAYS: [["For taxi", "taxi"], ["Straight", "straight"], ["Tail left", "left"], ["Tail right", "right"], ["Stop", "stop"]],
    SERVICES: ["Stairs", "Bus", "Fuel", "Catering", "Baggage"],

    new: func(gui) {
        var m = { parents: [ApronDialog], listeners: Listeners.new(), said: "" };
        var dialog = m.dialog = Dialog.new(gui, "apron", "Ground services", func m._refresh());
        var send = func(line) func store_text(props.globals, "/fgai/commands/" ~ m.COMMAND, line);

        var row = dialog.row().label("Pushback:", 80);
        foreach (var way; m.WAYS) row.button(way[0], send("tug " ~ way[1])).only_if("on");
        row.stretch();
        row = dialog.row().label("Call:", 80);
        foreach (var name; m.SERVICES) row.button(name, send("service " ~ string.lc(name))).only_if("on");
        row.stretch().button("Send all away", send("dismiss")).only_if("on");
        dialog.rule();
        foreach (var line; ["said", "said[1]"]) dialog.row().text(line, 480);
        gui.add_item("apron", "Ground services...", func dialog.open());

        m.listeners.on_write(props.globals.getNode("/fgai/apron/notice", 1), func(node) {
            m.said = node.getValue() ~ "";
            screen.log.write(latin1(m.said));
        });
        m.listeners.on_write(props.globals.getNode("/fgai/replies/" ~ m.COMMAND, 1), func(node) {
            var reply = (node.getValue() or "") ~ "";
            var text = substr(reply, find(" ", reply ~ " "));
            if (num(string.trim(text)) == nil) m.said = text;
        });
        return m;
    },

    del: func {
        me.listeners.del();
        me.dialog.del();
    },

    _refresh: func {
        me.dialog.flag("on", is_true(props.globals.getNode("/fgai/bridge/connected")));
        me.dialog.set_lines("said", string.trim(me.said), 2, 68);
    },
};
