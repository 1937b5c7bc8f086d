# Holds one of FlightGear's switches in a position for a while, and leaves the user's saved setting as it is.
#
# FlightGear saves its switches at a reset and when its window is closed, and warns of neither. So a switch
# is not saved at all while it is held.

var HeldSwitch = {
    new: func(path, position) {
        var m = { parents: [HeldSwitch], position: position, held: 0, listeners: Listeners.new() };
        m.node = props.globals.getNode(path, 1);
        m.listeners.on_write(props.globals.getNode("/sim/signals/exit", 1), func m.release());
        return m;
    },

    del: func {
        me.listeners.del();
        me.release();
    },

    hold: func {
        if (is_true(me.node) == me.position) return;
        if (!me.held) me.was_saved = me.node.getAttribute("userarchive");
        me.held = 1;
        me.node.setAttribute("userarchive", 0);
        me.node.setBoolValue(me.position);
    },

    release: func {
        if (!me.held) return;
        me.held = 0;
        me.node.setBoolValue(!me.position);
        me.node.setAttribute("userarchive", me.was_saved);
    },
};
