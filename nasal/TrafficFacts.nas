# Tells a bridge's traffic of the wind, and of the airports and multiplayer aircraft nearby (fgai/atc/sightings.py).

var TrafficFacts = {
    NEARBY_NM: 25,
    AIRPORTS: 12,
    SEARCH_AFTER_M: 1000,  # of the user's way
    PLAYERS_M: 15000,      # from the traffic's airport
    PLAYERS: 30,           # fill one message at the most
    ON_GROUND_M: 8,        # a model's origin may be this high above its wheels

    new: func(node) {
        return { parents: [TrafficFacts], node: node, searched_at: nil };
    },

    # `airport` is a geo.Coord, or nil where there is no traffic.
    tell: func(user, airport) {
        if (me.searched_at == nil or me.searched_at.direct_distance_to(user) > me.SEARCH_AFTER_M) {
            me.searched_at = user;
            store_text(me.node, "nearby", me._airports());
        }
        store_text(me.node, "multiplayer", airport == nil ? "" : me._players(airport));
    },

    forget: func {
        me.searched_at = nil;
        foreach (var name; ["nearby", "multiplayer"]) store_text(me.node, name, "");
    },

    # Missions need it too, so it is told while no traffic runs.
    tell_wind: func store_text(me.node, "wind", me._wind()),

    # The METAR's, as in the ATIS: the lowest layer's only creeps towards it. But --wind replaces every
    # layer and writes to none.
    _wind: func {
        var environment = props.globals.getNode("/environment");
        var is_on = func(path) is_true(environment.getNode(path));
        var (direction, speed) = ("config/boundary/entry/wind-from-heading-deg", "config/boundary/entry/wind-speed-kt");
        if (is_on("config/presets/wind-override")) {
            (direction, speed) = ("wind-from-heading-deg", "wind-speed-kt");
        } elsif (is_on("metar/valid") and (is_on("realwx/enabled") or is_on("params/metar-updates-environment"))) {
            (direction, speed) = ("metar/base-wind-dir-deg", "metar/base-wind-speed-kt");
        }
        var number = func(path) to_number(value_at(environment, path), 1000) or 0;
        return sprintf("%.0f %.0f", math.max(number(direction), 0), number(speed));  # a variable wind is from -1
    },

    _airports: func {
        var codes = [];
        foreach (var airport; findAirportsWithinRange(me.NEARBY_NM)) {
            if (size(codes) < me.AIRPORTS) append(codes, airport.id);
        }
        return string.join(" ", codes);
    },

    _players: func(airport) {
        var near = [];
        foreach (var node; props.globals.getNode("/ai/models").getChildren("multiplayer")) {
            if (!is_true(node.getNode("valid"))) continue;
            var (lat, lon) = (to_number(value_at(node, LATITUDE), 90), to_number(value_at(node, LONGITUDE), 360));
            if (lat == nil or lon == nil) continue;
            var metres = airport.distance_to(geo.Coord.new().set_latlon(lat, lon));
            if (metres < me.PLAYERS_M) append(near, { node: node, lat: lat, lon: lon, metres: metres });
        }
        var records = [];
        foreach (var player; sort(near, func(a, b) a.metres - b.metres)) {
            if (size(records) < me.PLAYERS) append(records, me._record(player.node, player.lat, player.lon));
        }
        return string.join(";", records);
    },

    _record: func(node, lat, lon) {
        var number = func(path) to_number(value_at(node, path), 1e5) or 0;
        var (alt_m, ground_m) = (number(ALTITUDE) * FT2M, ground_elevation_m(lat, lon));
        var speed_mps = number("velocities/true-airspeed-kt") * KT2MPS * (number("velocities/uBody-fps") < 0 ? -1 : 1);
        return sprintf("%s,%.6f,%.6f,%.0f,%.1f,%.1f,%d", me._name(node), lat, lon, alt_m, number(HEADING), speed_mps,
            ground_m != nil and alt_m - ground_m < me.ON_GROUND_M);
    },

    # A callsign is a stranger's text, and may hold the separators.
    _name: func(node) {
        var (callsign, name) = (substr(text_at(node, "callsign"), 0, 10), "");
        for (var i = 0; i < size(callsign); i += 1) name ~= string.isalnum(callsign[i]) ? chr(callsign[i]) : "-";
        return name == "" ? "no-" ~ node.getIndex() : name;
    },
};
