# Carries the link's two properties over loopback UDP, with one generic channel each way.

var UdpChannels = {
    DEFAULT_PORT: 5770,
    HZ: 30,
    CHUNKS: 16,  # as in FGData/Protocol/fgai.xml
    CHUNK_BYTES: 250,

    new: func(link_node) {
        var m = { parents: [UdpChannels], chunks: [], sending: 0, used: 0 };
        for (var i = 0; i < UdpChannels.CHUNKS; i += 1) append(m.chunks, link_node.getChild("chunk", i, 1));
        m.del();
        var port = props.globals.initNode("/fgai/port", UdpChannels.DEFAULT_PORT, "INT").getValue();
        if (!m._open("in", port)) {
            logprint(LOG_ALERT, "fgai: cannot listen on UDP port ", port,
                ". Choose another with --prop:/fgai/port=N here and --port N for the bridge.");
        }
        return m;
    },

    del: func {
        me._close("in");
        me.send_to(0);
    },

    # Port 0 stops sending: FlightGear logs each datagram that nobody takes.
    send_to: func(port) {
        me._close("out");
        foreach (var chunk; me.chunks) chunk.setValue("");
        me.used = 0;
        me.sending = port > 0 ? me._open("out", port) : 0;
    },

    write: func(packet) {
        if (!me.sending) return;
        var needed = math.ceil(size(packet) / me.CHUNK_BYTES);
        for (var i = 0; i < needed; i += 1) me.chunks[i].setValue(substr(packet, i * me.CHUNK_BYTES, me.CHUNK_BYTES));
        for (; i < me.used; i += 1) me.chunks[i].setValue("");
        me.used = needed;
    },

    _open: func(direction, port) {
        var config = sprintf("generic,socket,%s,%d,127.0.0.1,%d,udp,fgai", direction, me.HZ, port);
        fgcommand("add-io-channel", { "name": "fgai-" ~ direction, "config": config });
        return me._is_open(direction);
    },

    _close: func(direction) {
        if (me._is_open(direction)) fgcommand("remove-io-channel", { "name": "fgai-" ~ direction });
    },

    _is_open: func(direction) props.globals.getNode("/io/channels/fgai-" ~ direction) != nil,
};
