# FlightGear's replay shows the user's past, and holds none of our objects. So their time stands still
# until it ends, as in a pause, and a bridge hears nothing of the replayed aircraft.

var Replay = {
    STATE: "/sim/replay/replay-state",

    is_on: func getprop(Replay.STATE) ? 1 : 0,

    new: func(playback) {
        var m = { parents: [Replay], playback: playback, held: 0, listeners: Listeners.new() };
        m.listeners.on_write(props.globals.getNode(Replay.STATE, 1), func m._follow());
        m._follow();
        return m;
    },

    del: func me.listeners.del(),

    _follow: func {
        if (me.held == Replay.is_on()) return;
        me.held = !me.held;
        if (me.held) me.playback.hold();
        else me.playback.release();
    },
};
