# A dialog that is built once, row by row, and whose texts are properties below its own node.
#
#     var dialog = Dialog.new(gui, "traffic", "Traffic", func dialog.set("count", ...));
#     dialog.row().label("Aircraft:").text("count", 200).button("Clear", func ...);
#     gui.add_item("traffic", "Traffic...", func dialog.open());

var Dialog = {
    REFRESH_S: 0.5,
    MAX_BYTES: 200,  # FlightGear's labels hold 255

    # refresh() is called when it opens, and now and then while it is open.
    new: func(gui, name, title, refresh) {
        var m = { parents: [Dialog], gui: gui, name: Gui.NAME ~ "-" ~ name, refresh: refresh, listeners: Listeners.new() };
        m.values = gui.node.getNode(name, 1);
        m.is_open = m.values.initNode("open", 0, "BOOL");
        m.timer = maketimer(Dialog.REFRESH_S, refresh);
        m.listeners.on_write(m.is_open, func(node) node.getValue() ? m.timer.start() : m.timer.stop());
        var tell = func(value) "setprop('" ~ m.is_open.getPath() ~ "', " ~ value ~ ");";
        m.root = props.Node.new({
            name: m.name, layout: "vbox", "default-padding": 3, resizable: 0, nasal: { open: tell(1), close: tell(0) },
        });
        var head = m.row().label(title).stretch().button("Close", func m.close());
        head.last.setValues({ key: "Esc" });
        m.rule();
        return m;
    },

    del: func {
        me.close();
        me.timer.stop();
        me.listeners.del();
    },

    open: func {
        me.refresh();
        fgcommand("dialog-new", me.root);
        fgcommand("dialog-show", { "dialog-name": me.name });
    },

    close: func {
        if (me.is_open.getValue()) fgcommand("dialog-close", { "dialog-name": me.name });
    },

    set: func(name, text) store_text(me.values, name, latin1(shortened(text, me.MAX_BYTES))),

    # Into name[0] and on, broken between words.
    set_lines: func(name, text, count, bytes) {
        var (words, next) = (split(" ", text), 0);
        for (var i = 0; i < count; i += 1) {
            for (var line = ""; next < size(words); next += 1) {
                if (line != "" and i < count - 1 and size(line ~ words[next]) > bytes) break;
                line ~= words[next] ~ " ";
            }
            me.set(name ~ "[" ~ i ~ "]", shortened(string.trim(line), bytes));
        }
    },

    flag: func(name, value) store(me.values.getNode(name, 1), value, "BOOL"),

    path: func(name) me.values.getNode(name, 1).getPath(),

    rule: func me.root.addChild("hrule"),

    row: func {
        var node = me.root.addChild("group");
        node.setValues({ layout: "hbox", halign: "fill", "default-padding": 1 });
        return { parents: [Row], dialog: me, node: node, last: nil };
    },
};

# Each of these adds a widget, and gives the row again.
var Row = {
    label: func(label, width = nil) me._add("text", { label: label, halign: "left" }, width),

    # Shows what dialog.set(name, ...) is given.
    text: func(name, width) {
        me.dialog.set(name, "");
        return me._add("text", { label: " ", halign: "left", live: 1, format: "%s", property: me.dialog.path(name) }, width);
    },

    button: func(legend, action) {
        me._add("button", { legend: legend, "pref-height": 22 });
        me.dialog.gui.bind(me.last, action);
        return me;
    },

    field: func(name, width) {
        me.dialog.set(name, "");
        return me._add("input", { name: name, property: me.dialog.path(name) }, width);
    },

    # The last button also stores that field's text as the dialog's value `name`. Its action comes a frame later.
    applies: func(name) {
        me.last.addChild("binding").setValues({ command: "dialog-apply", "object-name": name });
        return me;
    },

    checkbox: func(label, path) {
        me._add("checkbox", { label: label, name: path, halign: "left", live: 1, property: path });
        me.last.addChild("binding").setValues({ command: "dialog-apply", "object-name": path });
        return me;
    },

    # It is on while the dialog's value `name` is true.
    radio: func(label, name, action) {
        me._add("radio", { label: label, halign: "left", live: 1, property: me.dialog.path(name) });
        me.dialog.gui.bind(me.last, action);
        return me;
    },

    stretch: func me._add("empty", { stretch: 1 }),

    # The last widget is greyed unless the dialog's value `name` is true.
    only_if: func(name) {
        me.last.setValues({ enable: { property: me.dialog.path(name) } });
        return me;
    },

    _add: func(kind, values, width = nil) {
        me.last = me.node.addChild(kind);
        me.last.setValues(values);
        if (width != nil) me.last.setValues({ "pref-width": width });
        return me;
    },
};
