# Listeners that go together. An add-on's own setlistener() gives no ID, so this uses the global one.

var Listeners = {
    new: func { return { parents: [Listeners], ids: [] }; },

    del: func {
        foreach (var id; me.ids) removelistener(id);
        me.ids = [];
    },

    on_write: func(node, callback) append(me.ids, globals.setlistener(node, callback, 0, 1)),

    # Calls callback(leaf) for each write anywhere below `node`. Writes to an alias notify only its target.
    on_write_below: func(node, callback) {
        var id = globals.setlistener(node, func(changed, root, mode, is_child) {
            if (mode == 0 and is_child) callback(changed);
        }, 0, 2);
        append(me.ids, id);
    },
};
