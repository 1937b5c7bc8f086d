# The add-on's menu, and what its items and the dialogs' widgets do.
#
# A widget's binding only writes the number of its action to a property. So no script is ever put
# together from text, and one that outlives a reload does nothing.

var Gui = {
    NAME: "fgai",
    ACTION: "/fgai/gui/action",

    new: func(scheduler) {
        var m = { parents: [Gui], scheduler: scheduler, actions: [], listeners: Listeners.new() };
        m.node = props.globals.getNode("/fgai/gui", 1);
        var bar = props.globals.getNode("/sim/menubar/default", 1);
        foreach (var old; bar.getChildren("menu")) {
            if (text_at(old, "name") == Gui.NAME) retired.remove(old);  # the menu bar outlives a reset
        }
        m.menu = bar.addChild("menu", 50);
        m.menu.setValues({ name: Gui.NAME, label: Gui.NAME });
        m.listeners.on_write(props.globals.initNode(Gui.ACTION, -1, "INT"), func(node) {
            var number = node.getValue();
            # Later, since an action may close the dialog whose widget is still at work.
            if (number >= 0 and number < size(m.actions)) scheduler.soon(m.actions[number]);
        });
        scheduler.soon(func fgcommand("gui-redraw"));
        return m;
    },

    del: func {
        me.listeners.del();
        retired.remove(me.menu);
        retired.remove(me.node);
        fgcommand("gui-redraw");
    },

    # For the add-on's start: the menu is drawn once, after that.
    add_item: func(name, label, action) {
        var item = me.menu.addChild("item");
        item.setValues({ name: Gui.NAME ~ "-" ~ name, label: label });
        me.bind(item, action);
    },

    bind: func(widget, action) {
        widget.addChild("binding").setValues({ command: "property-assign", property: me.ACTION, value: size(me.actions) });
        append(me.actions, action);
    },
};
