# Carries the link's two properties over loopback UDP, with one generic channel each way.

var UdpChannels = {
    DEFAULT_PORT: 5770,
    HZ: 30,
    CHUNKS: 16,  # as in FGData/Protocol/fgai.xml
    CHUNK_BYTES: 250,

    # Ports by direction that are yet to be opened, or with 0 closed. In `globals`, to outlive a reload.
    wanted: contains(globals, "fgai_channels") ? globals.fgai_channels : (globals.fgai_channels = {}),

    new: func(link_node) {
        var m = { parents: [UdpChannels], chunks: [], sending: 0, used: 0 };
        for (var i = 0; i < UdpChannels.CHUNKS; i += 1) append(m.chunks, link_node.getChild("chunk", i, 1));
        m.send_to(0);
        m._want("in", props.globals.initNode("/fgai/port", UdpChannels.DEFAULT_PORT, "INT").getValue());
        return m;
    },

    del: func {
        me._want("in", 0);
        me.send_to(0);
    },

    # Port 0 stops sending: FlightGear logs each datagram that nobody takes.
    send_to: func(port) {
        foreach (var chunk; me.chunks) chunk.setValue("");
        me.used = 0;
        me.sending = port > 0;
        me._want("out", port);
    },

    write: func(packet) {
        if (!me.sending) return;
        var needed = math.ceil(size(packet) / me.CHUNK_BYTES);
        for (var i = 0; i < needed; i += 1) me.chunks[i].setValue(substr(packet, i * me.CHUNK_BYTES, me.CHUNK_BYTES));
        for (; i < me.used; i += 1) me.chunks[i].setValue("");
        me.used = needed;
    },

    # A packet or a telnet line is handled inside FlightGear's loop over its channels, which goes on
    # into freed memory if one is added or removed meanwhile. So a timer does that.
    _want: func(direction, port) {
        me.wanted[direction] = port;
        globals.settimer(func UdpChannels._apply(direction), 0, 1);
    },

    _apply: func(direction) {
        var (port, name) = (me.wanted[direction], "fgai-" ~ direction);
        if (port == nil) return;
        delete(me.wanted, direction);
        if (me._is_open(direction)) fgcommand("remove-io-channel", { "name": name });
        if (port <= 0) return;
        var config = sprintf("generic,socket,%s,%d,127.0.0.1,%d,udp,fgai", direction, me.HZ, port);
        fgcommand("add-io-channel", { "name": name, "config": config });
        if (direction == "in" and !me._is_open(direction)) {
            logprint(LOG_ALERT, "fgai: cannot listen on UDP port ", port,
                ". Choose another with --prop:/fgai/port=N here and --port N for the bridge.");
        }
    },

    _is_open: func(direction) props.globals.getNode("/io/channels/fgai-" ~ direction) != nil,
};
