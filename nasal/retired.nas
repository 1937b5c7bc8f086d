# Removes property nodes without freeing one that a websocket client has listened to: FlightGear's
# HTTP server crashes when it finds itself the last holder of such a node.

var retired = {
    PRUNED_PER_TICK: 100,

    # In `globals`, to outlive a reload of the add-on.
    nodes: contains(globals, "fgai_retired") ? globals.fgai_retired : (globals.fgai_retired = { list: [], next: 0 }),

    remove: func(node) {
        if (node == nil) return;
        var current = node.getParent().getChild(node.getName(), node.getIndex());
        if (current != nil and current.equals(node)) node.remove();
        me._take_apart(node, getprop("/sim/http/running"));
    },

    # Unlike removeChild, removeAllChildren leaves no pointer to a parent that may be freed.
    _take_apart: func(node, keep) {
        foreach (var child; node.getChildren()) me._take_apart(child, keep);
        node.removeAllChildren();
        if (keep) append(me.nodes.list, node);
    },

    # Lets go of those that nothing else holds.
    prune: func {
        var nodes = me.nodes;
        for (var i = math.min(me.PRUNED_PER_TICK, size(nodes.list)); i > 0; i -= 1) {
            nodes.next = math.fmod(nodes.next + 1, size(nodes.list));
            if (nodes.list[nodes.next].getAttribute("references") > 1) continue;
            nodes.list[nodes.next] = nodes.list[-1];
            pop(nodes.list);
        }
    },
};
