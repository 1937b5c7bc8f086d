# Changes the model of an object with neither a gap nor two models on show.
#
# FlightGear reads a model only while its place is in view, and does not say when it has. So the new
# one is made upside down below the ground, followed by an empty marker model that does say when it is
# read. The pager takes them in order; then the two models change places within one frame.

var Swap = {
    MARKER: "Models/fgai/marker.xml",
    SETTLE_S: 0.3,  # for the pager to put what it has read into the scene
    PATIENCE_S: 90,

    # make(pose) gives the new Native.
    new: func(playback, pose, make) {
        var ground_ft = (ground_elevation_m(pose[0], pose[1]) or pose[2] * FT2M) * M2FT;
        var hidden = [pose[0], pose[1], ground_ft - math.abs(pose[2] - ground_ft) - 10, pose[3], 180, 0];
        var m = { parents: [Swap], pose: pose, native: make(hidden), deadline: systime() + Swap.PATIENCE_S };
        if (m.native.decays(PITCH)) playback.pin(m.native.leaf(PITCH), hidden[4]);
        m.marker = Native.new("static", Swap.MARKER, "", "", hidden);
        m.signal = m.marker.leaf("marker-read");
        return m;
    },

    # Gives the new Native, which is then the caller's.
    del: func {
        me.marker.del();
        interpolate(me.native.leaf(PITCH));
        return me.native;
    },

    is_ready: func {
        if (me.signal.getValue()) me.deadline = math.min(me.deadline, systime() + me.SETTLE_S);
        return systime() > me.deadline or !Swap.is_in_view(me.pose);
    },

    is_in_view: func(pose) {
        if (getprop("/sim/rendering/draw-mask/models") == 0) return 0;
        var view = props.globals.getNode("/sim/current-view");
        var point = geodtocart(pose[0], pose[1], pose[2] * FT2M);
        var to = [
            point[0] - view.getValue("viewer-x-m"),
            point[1] - view.getValue("viewer-y-m"),
            point[2] - view.getValue("viewer-z-m"),
        ];
        var distance = math.sqrt(to[0] * to[0] + to[1] * to[1] + to[2] * to[2]);
        if (distance < 40) return 1;
        var q = func(i) view.getValue("raw-orientation[" ~ i ~ "]");
        var (w, x, y, z) = (q(0), q(1), q(2), q(3));
        # The camera looks along its own -z.
        var ahead = -(to[0] * 2 * (x * z + w * y) + to[1] * 2 * (y * z - w * x) + to[2] * (1 - 2 * (x * x + y * y)));
        var half_cone = view.getValue("field-of-view") * 0.65 * D2R + math.asin(40 / distance);
        return ahead > distance * math.cos(math.min(half_cone, math.pi));
    },
};
