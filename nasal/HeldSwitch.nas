# Holds FlightGear's own traffic off, and leaves the user's saved setting as it is.
#
# FlightGear saves the switch at a reset and when its window is closed, and warns of neither. So while
# it is held it is not saved at all, and its default counts: true, which is what the user had.

var OwnTraffic = {
    new: func {
        var m = { parents: [OwnTraffic], held: 0, listeners: Listeners.new() };
        m.enabled = props.globals.getNode("/sim/traffic-manager/enabled", 1);
        m.listeners.on_write(props.globals.getNode("/sim/signals/exit", 1), func m.release());
        return m;
    },

    del: func {
        me.listeners.del();
        me.release();
    },

    hold: func {
        if (!is_true(me.enabled)) return;
        if (!me.held) me.was_saved = me.enabled.getAttribute("userarchive");
        me.held = 1;
        me.enabled.setAttribute("userarchive", 0);
        me.enabled.setBoolValue(0);  # which also removes its aircraft
    },

    release: func {
        if (!me.held) return;
        me.held = 0;
        me.enabled.setBoolValue(1);
        me.enabled.setAttribute("userarchive", me.was_saved);
    },
};
