# The switch that hides the scenery's static jetways (fgai/link/stand_ins.py). Only a bridge keeps it on.

var StaticJetways = {
    PROBE: "fgai-static-jetways/probe/probe.xml",
    EVERY_S: 0.5,

    new: func {
        var m = { parents: [StaticJetways], listeners: Listeners.new(), probe: nil };
        m.node = props.globals.getNode("/fgai/static-jetways", 1);
        m.timer = maketimer(StaticJetways.EVERY_S, func m._look());
        m._show();
        m.listeners.on_write(props.globals.getNode("/fgai/bridge/connected", 1), func(node) node.getValue() or m._show());
        var file = resolvepath(StaticJetways.PROBE);
        store_text(m.node, "folder", substr(file, 0, math.max(size(file) - size(StaticJetways.PROBE) - 1, 0)));
        if (file != "") m._load(file);
        return m;
    },

    del: func {
        me.listeners.del();
        me._end_probe();
        me._show();
    },

    _show: func store(me.node.getNode("hidden", 1), 0, "BOOL"),

    # A model's condition makes its property when the model is read, which needs something to be drawn.
    _load: func(file) {
        var request = props.Node.new({
            path: file, "enable-hot": 0, "latitude-deg-prop": "/position/latitude-deg",
            "longitude-deg-prop": "/position/longitude-deg", "elevation-ft-prop": "/position/altitude-ft",
        });
        fgcommand("add-model", request);
        me.probe = request.getValue("property");
        me.timer.start();
    },

    _look: func {
        if (me.node.getNode("probe/read") == nil) return;
        if (me.node.getNode("probe/replaced") == nil) store_text(me.node, "folder", "");
        me._end_probe();
    },

    _end_probe: func {
        me.timer.stop();
        var node = me.probe == nil ? nil : props.globals.getNode(me.probe);
        if (node != nil) node.remove();
        me.probe = nil;
    },
};
