# Removes property nodes without freeing one that a websocket client has listened to: FlightGear's
# HTTP server crashes when it finds itself the last holder of such a node.

var retired = {
    PRUNED_PER_TICK: 100,

    # In `globals`, to outlive a reload of the add-on.
    nodes: contains(globals, "fgai_retired") ? globals.fgai_retired : (globals.fgai_retired = { list: [], next: 0 }),

    remove: func(node) {
        if (node == nil) return;
        var parent = node.getParent();
        var current = parent.getChild(node.getName(), node.getIndex());
        if (current != nil and current.equals(node)) node.remove();
        me._take_apart(node, getprop("/sim/http/running"), parent);
    },

    # A removed node may still point to its parent, so a kept one keeps those `above` it.
    _take_apart: func(node, keep, above) {
        var entry = { node: node, above: above };
        foreach (var child; node.getChildren()) me._take_apart(child, keep, entry);
        node.removeAllChildren();
        if (keep) append(me.nodes.list, entry);
    },

    # Lets go of those that nothing else holds.
    prune: func {
        var nodes = me.nodes;
        for (var i = math.min(me.PRUNED_PER_TICK, size(nodes.list)); i > 0; i -= 1) {
            nodes.next = math.fmod(nodes.next + 1, size(nodes.list));
            if (nodes.list[nodes.next].node.getAttribute("references") > 1) continue;
            nodes.list[nodes.next] = nodes.list[-1];
            pop(nodes.list);
        }
    },
};
