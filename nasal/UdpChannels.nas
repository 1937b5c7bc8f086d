# Carries the link's two properties over loopback UDP, with one generic channel each way.
# FlightGear's channel goes deaf after 16 kB with no line end, so a quiet port is opened again.

var UdpChannels = {
    DEFAULT_PORT: 5770,
    HZ: 30,
    CHUNKS: 16,  # as in FGData/Protocol/fgai.xml
    CHUNK_BYTES: 250,
    PORT_TAKEN: "/fgai/bridge/port-taken",
    FIRST_WAIT_S: 3,  # of quiet, before the port is opened again; it doubles each time
    LONGEST_WAIT_S: 60,
    RIVAL_WAIT_S: 1,

    # Ports by channel that are yet to be opened, or with 0 closed. In `globals`, to outlive a reload.
    wanted: contains(globals, "fgai_channels") ? globals.fgai_channels : (globals.fgai_channels = {}),

    new: func(link_node) {
        var m = { parents: [UdpChannels], chunks: [], sending: 0, used: 0, rival: 0, rival_quiet_s: 0 };
        for (var i = 0; i < UdpChannels.CHUNKS; i += 1) append(m.chunks, link_node.getChild("chunk", i, 1));
        m.port = props.globals.initNode("/fgai/port", UdpChannels.DEFAULT_PORT, "INT");
        m.send_to(0);
        m.heard();
        m._want("in", m.port.getValue());
        return m;
    },

    del: func {
        me._want("in", 0);
        me.send_to(0);
    },

    heard: func {
        me.quiet_s = 0;
        me.wait_s = me.FIRST_WAIT_S;
    },

    # A port that was taken may be free by now. And FlightGear's channel is deaf for good once it has
    # had 16 KB with no line end.
    tend: func(seconds) {
        me.rival_quiet_s += seconds;
        if (me.rival and me.rival_quiet_s > me.RIVAL_WAIT_S) me._want("rival", me.rival = 0);
        me.quiet_s += seconds;
        if (me.quiet_s < me.wait_s) return;
        me.quiet_s = 0;
        me.wait_s = math.min(2 * me.wait_s, me.LONGEST_WAIT_S);
        me._want("in", me.port.getValue());
    },

    # Port 0 stops sending: FlightGear logs each datagram that nobody takes.
    send_to: func(port) {
        foreach (var chunk; me.chunks) chunk.setValue("");
        me.used = 0;
        me.sending = port > 0;
        me._want("out", port);
        me._want("rival", me.rival = 0);
    },

    # While this is called, one other bridge gets the packets too, and sees whom they are for.
    copy_to: func(port) {
        if (!me.rival and port > 0) me._want("rival", me.rival = port);
        if (port == me.rival) me.rival_quiet_s = 0;
    },

    write: func(packet) {
        if (!me.sending and !me.rival) return;
        var needed = math.ceil(size(packet) / me.CHUNK_BYTES);
        for (var i = 0; i < needed; i += 1) me.chunks[i].setValue(substr(packet, i * me.CHUNK_BYTES, me.CHUNK_BYTES));
        for (; i < me.used; i += 1) me.chunks[i].setValue("");
        me.used = needed;
    },

    # A packet or a telnet line is handled inside FlightGear's loop over its channels, which goes on
    # into freed memory if one is added or removed meanwhile. So a timer does that.
    _want: func(channel, port) {
        me.wanted[channel] = port;
        globals.settimer(func UdpChannels._apply(channel), 0, 1);
    },

    _apply: func(channel) {
        var (port, name) = (me.wanted[channel], "fgai-" ~ channel);
        if (port == nil) return;
        delete(me.wanted, channel);
        if (me._is_open(name)) fgcommand("remove-io-channel", { "name": name });
        if (port <= 0) return;
        var config = sprintf("generic,socket,%s,%d,127.0.0.1,%d,udp,fgai", channel == "in" ? "in" : "out", me.HZ, port);
        fgcommand("add-io-channel", { "name": name, "config": config });
        if (channel == "in") props.globals.getNode(me.PORT_TAKEN, 1).setBoolValue(!me._is_open(name));
    },

    _is_open: func(name) props.globals.getNode("/io/channels/" ~ name) != nil,
};
