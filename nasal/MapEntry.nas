# Shows a static object to the map and the instruments as an aircraft, since they label no static node.
#
# The entry is a node /ai/models/aircraft[n] of aliases. The AI manager has no object for it, so it costs
# nothing in a frame.

var MapEntry = {
    FIRST_INDEX: 10000,  # the AI manager's own nodes stay below this

    new: func(static_node, callsign) {
        var m = { parents: [MapEntry], static_node: static_node };
        m.node = static_node.getParent().getChild("aircraft", MapEntry.FIRST_INDEX + static_node.getIndex(), 1);
        m.node.setIntValue("id", static_node.getValue("id"));
        m.node.setValue("callsign", callsign);  # a static object takes none
        each_leaf(static_node, func(path, leaf) path == "id" or path == "callsign" or m.show(path, leaf));
        # With no ID the static node leaves the map, where its empty label would cover the entry's.
        retired.remove(static_node.getNode("id"));
        m.no_id = static_node.initNode("id", -1, "INT");
        return m;
    },

    del: func retired.remove(me.node),

    # False once the static node is empty, or has another object.
    is_current: func me.no_id.getValue() == -1 and me.static_node.getValue("valid"),

    show: func(path, leaf) {
        var ours = me.node.getNode(path, 1);
        if (ours.getAttribute("alias")) ours.unalias();
        ours.alias(leaf);
    },
};
