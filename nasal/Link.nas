# An ordered, reliable stream of messages each way to one bridge (fgai/link/codec.py). Packets come in
# through /fgai/link/in and go out through /fgai/link/out, whichever transport carries them.

var Link = {
    SILENCE_S: 10,   # then the bridge counts as gone
    TAKEOVER_S: 2,   # of silence, after which another bridge may take its place
    WINDOW: 64,      # packets that may arrive early
    MESSAGE_BYTES: 3600,

    # `peer` has on_connect(), on_disconnect(), on_message(fields) and status().
    new: func(scheduler, peer) {
        var m = { parents: [Link], scheduler: scheduler, peer: peer, bridge: nil, epoch: 0, queued: 0 };
        m.last_tick = systime();
        m.departed = nil;  # a bridge that said goodbye: its stragglers must not bring it back
        m.node = props.globals.getNode("/fgai/link", 1);
        m.out = m.node.initNode("out", "", "STRING");
        m.listeners = Listeners.new();
        m.listeners.on_write(m.node.initNode("in", "", "STRING"), func(node) m._receive(node.getValue()));
        m.channels = UdpChannels.new(m.node);
        scheduler.on_tick(func m._tick());
        return m;
    },

    del: func {
        me.disconnect();
        me.listeners.del();
        me.channels.del();
        retired.remove(me.node);
    },

    # The fields must be escaped.
    send: func(fields...) {
        if (me.bridge == nil) return;
        var message = string.join(",", fields);
        if (size(message) < me.MESSAGE_BYTES) append(me.outbox, message);
        me._publish_soon();
    },

    backlog: func me.bridge == nil ? 0 : size(me.outbox),

    disconnect: func {
        if (me.bridge == nil) return;
        me.bridge = nil;
        me.channels.send_to(0);
        me.out.setValue("");
        me.peer.on_disconnect();
    },

    _connect: func(bridge, port) {
        me.disconnect();
        me.bridge = bridge;
        me.epoch = math.max(me.epoch + 1, math.floor(systime() * 1000));
        me.received = 0;  # packets taken, in order
        me.early = {};
        me.outbox = [];   # messages that are not yet acknowledged
        me.acknowledged = 0;
        me.count = 0;
        me.silent_s = 0;
        me.channels.send_to(port);
        me.peer.on_connect();
    },

    _receive: func(packet) {
        me.channels.heard();
        var messages = split(";", packet);
        var head = split(",", messages[0]);
        if (size(head) != 7 or head[0] != wire.MAGIC or size(head[1]) > 40) return;
        if (to_number(head[6]) != size(packet) - size(messages[0])) return;  # cut short: it will come again
        var (epoch, port) = (to_number(head[2]), to_number(head[3], 65535));
        var (number, ack) = (to_number(head[4]), to_number(head[5]));
        if (epoch == nil or port == nil or number == nil or ack == nil) return;

        if (head[1] != me.bridge) {
            if (head[1] == me.departed) return;
            if (me.bridge != nil and me.silent_s < me.TAKEOVER_S) return me.channels.copy_to(port);
            me._connect(head[1], port);
        }
        me.silent_s = 0;
        if (epoch != me.epoch) return;  # it has yet to hear of this connection

        if (ack > me.acknowledged and ack <= me.acknowledged + size(me.outbox)) {
            me.outbox = subvec(me.outbox, ack - me.acknowledged);
            me.acknowledged = ack;
        }
        if (number > me.received and number <= me.received + me.WINDOW) me.early[number] = messages;
        while (contains(me.early, me.received + 1)) {
            me.received += 1;
            messages = me.early[me.received];
            delete(me.early, me.received);
            for (var i = 1; i < size(messages); i += 1) me._deliver(messages[i]);
            me._publish_soon();
        }
    },

    # In order, within the frame's budget, and only if the connection still stands.
    _deliver: func(message) {
        var (m, epoch) = (me, me.epoch);
        me.scheduler.soon(func {
            if (m.bridge == nil or m.epoch != epoch) return;
            if (message != "bye") return m.peer.on_message(split(",", message));
            m.departed = m.bridge;
            m.disconnect();
        });
    },

    _tick: func {
        # A frame that takes seconds is the simulator's silence, not the bridge's.
        var seconds = math.clamp(systime() - me.last_tick, 0, 1.5);
        me.last_tick = systime();
        me.channels.tend(seconds);
        if (me.bridge == nil) return;
        me.silent_s += seconds;
        if (me.silent_s > me.SILENCE_S) me.disconnect();
        else me._publish();
    },

    _publish_soon: func {
        if (me.queued) return;
        me.queued = 1;
        var m = me;
        # Behind the work that the packet brought: so a busy simulator slows the bridge down.
        me.scheduler.soon(func {
            m.queued = 0;
            m._publish();
        });
    },

    # Every packet repeats the messages that are not yet acknowledged.
    _publish: func {
        if (me.bridge == nil) return;
        me.count += 1;
        var body = "";
        foreach (var message; me.outbox) {
            if (size(body) + size(message) >= me.MESSAGE_BYTES) break;
            body ~= ";" ~ message;
        }
        var packet = sprintf("%s,%s,%.0f,%.0f,%.0f,%.0f;%s%s", wire.MAGIC, me.bridge, me.epoch, me.count,
            me.received, me.acknowledged + 1, me.peer.status(), body);
        me.out.setValue(packet);
        me.channels.write(packet);
    },
};
