# An object of FlightGear's AI manager, and its node.

var Native = {
    # What FlightGear's own traffic leaves in a node.
    FLIGHT: ["departure-airport-id", "arrival-airport-id", "departure-time-sec", "arrival-time-sec"],

    count: 0,  # of those that have not been deleted
    removed: [],

    # `pose` holds the six values of POSE, in order.
    new: func(kind, model, model_lowres, callsign, pose) {
        Native.sweep();
        Native.count += 1;
        fgcommand("add-aiobject", {
            "type": kind, "model": model, "model-lowres": model_lowres, "search-order": "DATA_ONLY",
            "callsign": callsign, "name": callsign,  # the map labels a ship by its name
            "class": "glid",  # the performance class whose pitch decays most slowly
        });
        var m = { parents: [Native], kind: kind, made: {}, map_entry: nil };
        m.node = props.globals.getNode(getprop("/ai/models/model-added"));
        m.path = m.node.getPath();
        m.id = m.node.getValue("id");
        # A node that was used before hands its last values to the new object, whatever the command said.
        forindex (var i; POSE) m.node.setDoubleValue(POSE[i], pose[i]);
        if (kind == "ship") {
            m.leaf("velocities/true-airspeed-kt").setDoubleValue(0);
            m.leaf("velocities/speed-kts").alias(m.leaf("velocities/true-airspeed-kt"));
        } elsif (kind == "aircraft") {
            foreach (var path; Native.FLIGHT) m.leaf(path).clearValue();
            # Give FlightGear's own autopilot nothing to correct.
            m.node.setValue("controls/flight/vertical-mode", "pitch");
            m.leaf("controls/flight/target-roll").alias(m.node.getNode(ROLL));
            m.node.setDoubleValue("controls/flight/target-spd", 0);
            foreach (var path; ["velocities/true-airspeed-kt", "velocities/vertical-speed-fps"]) {
                m.node.setDoubleValue(path, 0);
                m.leaf(path).setDoubleValue(0);
            }
            # From 2024.1 these are tied too, and must be replaced before the model finds them.
            foreach (var group; ["gear", "surface-positions", "controls/lighting"]) {
                var below = m.node.getNode(group);
                if (below == nil) continue;
                each_leaf(below, func(path, leaf) {
                    if (leaf.getAttribute("tied")) m.leaf(path);
                }, group ~ "/");
            }
        }
        return m;
    },

    del: func {
        Native.count -= 1;
        if (me.map_entry != nil) me.map_entry.del();
        if (me.kind == "ship") me.leaf("velocities/speed-kts").unalias();  # the node's next ship ties it
        if (!me.is_alive()) return;
        fgcommand("remove-aiobject", { "id": me.id });
        if (me.kind == "aircraft") me.leaf("controls/flight/target-roll").unalias();
        append(Native.removed, me);
    },

    # FlightGear keeps a node for its next object, so our values must go. But a removed model is drawn
    # once more, and needs them until then.
    sweep: func(at_once = 0) {
        var still_drawn = [];
        foreach (var native; Native.removed) {
            if (native.is_alive() and !at_once) {
                append(still_drawn, native);
            } elsif (native.is_alive() or !native.node.getValue("valid")) {
                foreach (var path; keys(native.made)) native.made[path].clearValue();
                foreach (var node; native.node.getChildren("type")) retired.remove(node);  # each use adds one
            }
        }
        Native.removed = still_drawn;
    },

    is_alive: func me.map_entry != nil ? me.map_entry.is_current() : me.node.getValue("id") == me.id,

    # For a static object, which the map would draw with no callsign.
    show_as_aircraft: func(callsign) {
        me.map_entry = MapEntry.new(me.node, callsign);
    },

    # The node that the model reads. Apart from the pose, a tied one is replaced by a plain one. So the
    # model, TCAS and the map see an airspeed, while FlightGear's own stays 0 and moves nothing.
    leaf: func(path) {
        if (contains(POSE_LIMITS, path)) return me.node.getNode(path);
        if (contains(me.made, path)) return me.made[path];
        var node = me.node.getNode(path, 1);
        if (node.getAttribute("tied")) {
            retired.remove(node);
            node = me.node.getNode(path, 1);
        }
        if (me.map_entry != nil) me.map_entry.show(path, node);
        return me.made[path] = node;
    },

    # FlightGear levels an aircraft a little in each frame, unless the interpolator keeps writing.
    decays: func(path) me.kind == "aircraft" and (path == PITCH or path == ROLL),
};
