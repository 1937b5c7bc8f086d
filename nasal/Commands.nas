# /fgai/commands/NAME goes to the bridge, and its answer to /fgai/replies/NAME.

var Commands = {
    MAX_BYTES: 1000,
    MAX_BACKLOG: 200,
    BURST: 200,  # lines, and after those
    PER_SECOND: 50,

    new: func(link) {
        var m = { parents: [Commands], link: link, listeners: Listeners.new(), last_id: 0, names: {}, latest: {} };
        m.allowance = Commands.BURST;
        m.allowed_at = systime();
        m.commands = props.globals.getNode("/fgai/commands", 1);
        m.replies = props.globals.getNode("/fgai/replies", 1);
        m.reports = props.globals.getNode("/fgai/reports", 1);
        m.listeners.on_write_below(m.commands, func(leaf) m._on_line(leaf));
        return m;
    },

    del: func {
        me.listeners.del();
        retired.remove(me.commands);
        retired.remove(me.replies);
        retired.remove(me.reports);
    },

    # The answer to a line that a later one has replaced is dropped.
    reply: func(id, text) {
        var name = me.names[id];
        delete(me.names, id);
        if (name == nil or me.latest[name] != id) return;
        delete(me.latest, name);
        store_text(me.replies, name, text);
    },

    on_disconnect: func {
        foreach (var id; keys(me.names)) me.reply(id, "error the bridge went away before it answered");
    },

    _refusal: func(bytes) {
        if (me.link.bridge == nil) return "no bridge is connected: start one with `fgai run`";
        if (bytes > me.MAX_BYTES) return "a line may have at most " ~ me.MAX_BYTES ~ " bytes";
        if (me.link.backlog() > me.MAX_BACKLOG) return "too many commands at once: wait for replies";
        var earned = math.max(0, systime() - me.allowed_at) * me.PER_SECOND;
        me.allowance = math.min(me.BURST, me.allowance + earned);
        me.allowed_at = systime();
        if (me.allowance < 1) return "too many commands: send at most " ~ me.PER_SECOND ~ " a second";
        me.allowance -= 1;
        return nil;
    },

    _on_line: func(leaf) {
        var name = path_below(me.commands, leaf);
        var line = text_at(me.commands, name);
        delete(me.latest, name);
        store_text(me.replies, name, "");
        store_text(me.reports, name, "");
        if (line == "") return;
        var refusal = me._refusal(size(name) + size(line));
        if (refusal != nil) return store_text(me.replies, name, "error " ~ refusal);
        me.last_id += 1;
        me.names[me.last_id] = name;
        me.latest[name] = me.last_id;
        me.link.send("command", me.last_id ~ "", wire.escape(name), wire.escape(line));
    },
};
