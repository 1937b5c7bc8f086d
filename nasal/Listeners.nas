# Listeners that go together. It uses the global functions: an add-on's own setlistener() gives no ID in 2020.3.

var Listeners = {
    TELLS_OF_WRITES_BELOW: 2048,  # in 2024.1, a node's listeners hear its descendants only with this attribute

    new: func { return { parents: [Listeners], ids: [] }; },

    del: func {
        foreach (var id; me.ids) globals.removelistener(id);
        me.ids = [];
    },

    on_write: func(node, callback) append(me.ids, globals.setlistener(node, callback, 0, 1)),

    # Calls callback(leaf) for each write anywhere below `node`. Writes to an alias notify only its target.
    on_write_below: func(node, callback) {
        node.setAttribute(node.getAttribute() | me.TELLS_OF_WRITES_BELOW);
        var id = globals.setlistener(node, func(changed, root, mode, is_child) {
            if (mode == 0 and is_child) callback(changed);
        }, 0, 2);
        append(me.ids, id);
    },
};
