# Keeps every Player on simulator time. FlightGear's interpolator runs on real time, so all of them
# are issued again whenever the ratio of the two changes.

var Playback = {
    new: func(scheduler) {
        var m = { parents: [Playback], scheduler: scheduler, players: {}, agenda: {}, last_id: 0 };
        m.elapsed = props.globals.getNode("/sim/time/elapsed-sec", 1);
        m.held_s = nil;   # the time at which it stands, while it is held
        m.skipped_s = 0;  # of the simulator's time, by all holds so far
        m.shield = props.Node.new();
        m.exposed = 0;
        m.second = int(m.now());
        m.rate = m._read_rate();
        m.listeners = Listeners.new();
        foreach (var path; ["/sim/freeze/clock", "/sim/speed-up", "/sim/sceneryloaded"]) {
            m.listeners.on_write(path, func m.follower.start());
        }
        m.follower = maketimer(0, m, m._follow_rate);  # not queued: a pause must not wait behind loading
        m.follower.singleShot = 1;
        scheduler.on_tick(func m._tick());
        return m;
    },

    del: func {
        me.listeners.del();
        me.follower.stop();
        interpolate(me.shield);
    },

    now: func me.held_s != nil ? me.held_s : (me.elapsed.getValue() or 0) - me.skipped_s,

    # Stops the time, though the simulator's runs on.
    hold: func {
        me.held_s = me.now();
        me._follow_rate();
    },

    release: func {
        me.skipped_s = me.elapsed.getValue() - me.held_s;
        me.held_s = nil;
        me._follow_rate();
    },

    add: func(player) {
        me.last_id += 1;
        me.players[me.last_id] = player;
        return me.last_id;
    },

    remove: func(id) delete(me.players, id),

    # `chain` is a node, then a value and its seconds for each segment. It ends with one that stands for ever:
    # a chain that runs out makes the interpolator skip its neighbour for a frame.
    start: func(chain) {
        call(interpolate, append(chain, chain[-2], 1e9));
        me.exposed = 1;
    },

    # Keeps writing a value that FlightGear would level off.
    pin: func(node, value) {
        node.setDoubleValue(value);
        if (value == 0) interpolate(node);
        else me.start([node, value, 0.001]);
    },

    # The agenda has one list for each simulator second, so a tick looks only at what is nearly due.
    wake_at: func(player, time) {
        var second = math.max(int(time), me.second);
        player.due = time;
        if (!contains(me.agenda, second)) me.agenda[second] = [];
        append(me.agenda[second], [player.id, time]);
    },

    _read_rate: func {
        if (me.held_s != nil or getprop("/sim/freeze/clock") or !getprop("/sim/sceneryloaded")) return 0;
        return math.max(0, to_number(getprop("/sim/speed-up")) or 0);
    },

    _follow_rate: func {
        var rate = me._read_rate();
        if (rate == me.rate) return;
        me.rate = rate;
        foreach (var id; keys(me.players)) me.players[id].issue();
    },

    # When an interpolation ends, FlightGear skips the next older one for a frame, which then lags for good.
    # So the newest of ours is an idle one, and takes that from those that others start later.
    _raise_shield: func {
        me.exposed = 0;
        interpolate(me.shield);
        interpolate(me.shield, 0, 1e9);
    },

    _tick: func {
        me._follow_rate();
        if (me.exposed) me._raise_shield();
        var now = me.now();
        for (var second = me.second; second <= now; second += 1) {
            me.second = second;
            var entries = me.agenda[second];
            if (entries == nil) continue;
            var later = [];
            foreach (var entry; entries) {
                var player = me.players[entry[0]];
                if (player == nil or player.due != entry[1]) continue;
                if (entry[1] <= now) player.issue_soon();
                else append(later, entry);
            }
            if (size(later)) me.agenda[second] = later;
            else delete(me.agenda, second);
        }
    },
};
