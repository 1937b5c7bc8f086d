# The names of an object's properties, and reading and writing nodes.

var SWITCH_PATH = "/sim/ai/ai-scenery-objects-enabled";

var LATITUDE = "position/latitude-deg";
var LONGITUDE = "position/longitude-deg";
var ALTITUDE = "position/altitude-ft";
var HEADING = "orientation/true-heading-deg";
var PITCH = "orientation/pitch-deg";
var ROLL = "orientation/roll-deg";
var POSE = [LATITUDE, LONGITUDE, ALTITUDE, HEADING, PITCH, ROLL];

var POSE_LIMITS = {
    "position/latitude-deg": 90,
    "position/longitude-deg": 360,  # a track across the date line runs past 180
    "position/altitude-ft": 1e7,
    "orientation/true-heading-deg": 1e9,
    "orientation/pitch-deg": 1e9,
    "orientation/roll-deg": 1e9,
};

# Children of an object that are the add-on's own, not its model's. fgai/world/properties.py has the same list.
var RESERVED = {
    "path": 1, "path-lowres": 1, "name": 1, "kind": 1, "callsign": 1, "load": 1, "unload": 1, "state": 1,
    "error": 1, "native": 1, "animate": 1, "track": 1, "lod": 1, "source": 1, "id": 1, "valid": 1, "type": 1,
    "tcas": 1, "radar": 1,  # instruments write these below every child of /ai/models, ours included
};

# A finite number, or nil. Telnet writes text, so text that spells a number counts.
var to_number = func(value, limit = 1e300) {
    if (value == nil or typeof(value) != "scalar") return nil;
    var number = num(value);
    return (number != nil and number >= -limit and number <= limit) ? number : nil;
};

var value_at = func(node, path) {
    var leaf = node.getNode(path);
    return leaf == nil ? nil : leaf.getValue();
};

var text_at = func(node, path) {
    var value = value_at(node, path);
    return value == nil ? "" : value ~ "";
};

var is_true = func(node) {
    var value = node == nil ? nil : node.getValue();
    if (value == nil) return 0;
    return num(value) == nil ? string.lc(value) == "true" : num(value) != 0;
};

# As the bridge reads it.
var switch_position = func {
    var text = string.lc(string.trim(text_at(props.globals, SWITCH_PATH)));
    return text == "off" or text == "0" or text == "false" ? "off" : text == "static" ? "static" : "animated";
};

# A node keeps the type of its first value. This replaces the type too.
var store = func(node, value, type) {
    if (node.getAttribute("alias")) node.unalias();
    elsif (node.getType() != type and node.getType() != "NONE") node.clearValue();
    if (value == nil) return;
    if (type == "BOOL") node.setBoolValue(value);
    elsif (type == "INT" or type == "LONG") node.setIntValue(value);
    elsif (type == "DOUBLE" or type == "FLOAT") node.setDoubleValue(value);
    else node.setValue(value ~ "");
};

var store_text = func(parent, path, text) store(parent.getNode(path, 1), text, "STRING");

# The path of `node` below `root`, without [0].
var path_below = func(root, node) {
    var path = "";
    for (; !node.equals(root); node = node.getParent()) {
        var step = node.getIndex() ? node.getName() ~ "[" ~ node.getIndex() ~ "]" : node.getName();
        path = path == "" ? step : step ~ "/" ~ path;
    }
    return path;
};

var is_reserved = func(path) contains(RESERVED, split("[", split("/", path)[0])[0]);

var well_formed = {};

# Asked before FlightGear is: 2024.1 meets a malformed path with an exception that call() cannot catch.
var is_path = func(path) {
    if (contains(well_formed, path)) return 1;
    foreach (var step; split("/", path)) {
        if (step == "") continue;
        if (!string.isalpha(step[0]) and step[0] != `_`) return 0;
        var (i, end) = (1, size(step));
        while (i < end and (string.isalnum(step[i]) or step[i] == `_` or step[i] == `-` or step[i] == `.`)) i += 1;
        if (i == end) continue;
        if (step[i] != `[` or step[end - 1] != `]` or end - i < 3 or end - i > 11) return 0;
        for (i += 1; i < end - 1; i += 1) {
            if (!string.isdigit(step[i])) return 0;
        }
    }
    if (size(well_formed) > 1000) well_formed = {};
    return well_formed[path] = 1;
};

# Dies on a malformed path.
var node_at = func(path, create = 0) is_path(path) ? props.globals.getNode(path, create) : die("not a property path: " ~ path);

# Creates the node. Gives nil for a path that is malformed, or that would lead out of `root`.
var node_below = func(root, path) {
    return path == "" or path[0] == `/` or !is_path(path) ? nil : root.getNode(path, 1);
};

# Calls visit(path, leaf) for each node below `node` that has a value.
var each_leaf = func(node, visit, prefix = "") {
    foreach (var child; node.getChildren()) {
        var path = prefix ~ child.getName() ~ (child.getIndex() ? "[" ~ child.getIndex() ~ "]" : "");
        if (child.getAttribute("children")) each_leaf(child, visit, path ~ "/");
        elsif (child.getType() != "NONE") visit(path, child);
    }
};

# Whether a write to it would outlast the flight, or reach another node.
var is_saved = func(node) {
    if (node.getAttribute("userarchive") or node.getAttribute("alias")) return 1;
    var path = node.getPath() ~ "/";
    foreach (var kept; aircraft.data.catalog) {
        var tree = "/" ~ string.trim(string.replace(kept ~ "", "[0]", ""), 0, func(letter) letter == `/`) ~ "/";
        if (find(tree, path) == 0) return 1;
    }
    return 0;
};
