# The jetways' dialog. It looks for jetways only while it is open.

var JetwayDialog = {
    ROWS: 5,
    NEAR_M: 500,
    STEP_M: 0.1,
    SWITCH: ["off", "static", "animated"],

    new: func(gui, jetways) {
        var m = { parents: [JetwayDialog], jetways: jetways, names: [] };
        var dialog = m.dialog = Dialog.new(gui, "jetways", "Jetways", func m._refresh());
        var send = func(line) func jetways.send(line);

        dialog.row().label("Bridge:", 70).text("bridge", 440);
        var row = dialog.row().label("Objects:", 70);
        var choose = func(position) func {
            store_text(props.globals, SWITCH_PATH, position);
            m._refresh();
        };
        foreach (var position; m.SWITCH) row.radio(position, position, choose(position));
        row.stretch();
        dialog.row().checkbox("Dock when parked with the beacon off", Jetways.AUTOMATIC).stretch();
        dialog.row().checkbox("Show the distance to the stop", Jetways.GUIDED).stretch();
        dialog.rule();

        dialog.row().label("Your aircraft").stretch()
            .button("Dock", send("dock")).only_if("connected").button("Retract", send("retract")).only_if("connected");
        dialog.row().label("Door:", 70).text("door", 440);
        dialog.row().label("From:", 70).text("source", 440);
        row = dialog.row().label("Move it:", 70);
        foreach (var move; [["Fwd", "forward", 1], ["Aft", "forward", -1], ["Up", "up", 1], ["Down", "up", -1],
                ["In", "right", 1], ["Out", "right", -1]]) {
            row.button(move[0], send(sprintf("move-door %s-m=%.2f", move[1], move[2] * m.STEP_M))).only_if("connected");
        }
        row.stretch().button("Forget", send("forget-door")).only_if("connected");
        dialog.rule();

        var order = func(command, i) func i < size(m.names) and jetways.send_to(command, m.names[i]);
        for (var i = 0; i < m.ROWS; i += 1) {
            var at = "near[" ~ i ~ "]/";
            dialog.row().text(at ~ "name", 210).text(at ~ "distance", 60).text(at ~ "state", 90).stretch()
                .button("Dock", order("dock", i)).only_if(at ~ "found")
                .button("Retract", order("retract", i)).only_if(at ~ "found");
        }
        return m;
    },

    del: func me.dialog.del(),

    open: func me.dialog.open(),

    _refresh: func {
        var (dialog, position) = (me.dialog, switch_position());
        var connected = is_true(props.globals.getNode("/fgai/bridge/connected"));
        dialog.flag("connected", connected);
        dialog.set("bridge", connected ? "connected" : "not running. Start it with: fgai run");
        foreach (var each; me.SWITCH) dialog.flag(each, each == position);
        var door = split("; from ", text_at(me.jetways.node, "door") or "not known");
        dialog.set("door", door[0]);
        dialog.set("source", size(door) > 1 ? door[1] : "");

        var near = position == "off" ? [] : me._near();
        me.names = [];
        for (var i = 0; i < me.ROWS; i += 1) {
            var (at, found) = ("near[" ~ i ~ "]/", i < size(near));
            if (found) append(me.names, text_at(near[i].node, "name"));
            dialog.flag(at ~ "found", found);
            dialog.set(at ~ "name", found ? shortened(me.names[i], 28) : i ? "" : "No jetway is near.");
            dialog.set(at ~ "distance", found ? sprintf("%.0f m", near[i].metres) : "");
            dialog.set(at ~ "state", found ? text_at(near[i].node, "jetway/state") : "");
        }
    },

    _near: func {
        var (here, near) = (geo.aircraft_position(), []);
        foreach (var node; me.jetways.all()) {
            var metres = here.distance_to(geo.Coord.new().set_latlon(node.getValue(LATITUDE), node.getValue(LONGITUDE)));
            if (metres < me.NEAR_M) append(near, { node: node, metres: metres });
        }
        return sort(near, func(a, b) a.metres - b.metres);
    },
};
