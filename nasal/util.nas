# Small helpers for properties and files.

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

# As one word of a command.
var quoted = func(text) '"' ~ string.replace(text, '"', '""') ~ '"';

# Never cut inside a UTF-8 character.
var shortened = func(text, bytes) {
    if (size(text) <= bytes) return text;
    var continues = func(byte) byte < -64 or (byte >= 128 and byte < 192);
    for (bytes -= 3; bytes > 0 and continues(text[bytes]); bytes -= 1) nil;
    return substr(text, 0, bytes) ~ "...";
};

# From UTF-8, for the dialogs' fonts. Any other character becomes a question mark.
var latin1 = func(text) {
    var (out, byte) = ("", func(i) i >= size(text) ? 0 : text[i] < 0 ? text[i] + 256 : text[i]);
    for (var i = 0; i < size(text); i += 1) {
        var (c, letter) = (byte(i), bits.buf(1));
        letter[0] = c < 128 ? c : (c == 194 or c == 195) ? (c - 194) * 64 + byte(i + 1) : `?`;
        if (c < 128 or c >= 192) out ~= letter;
    }
    return out;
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

# Creates the node. Gives nil for a path that is malformed, or that would lead out of `root`.
var node_below = func(root, path) {
    if (path == "" or path[0] == `/` or path[0] == `.` or find("/.", path) >= 0) return nil;
    return call(func root.getNode(path, 1), [], nil, nil, var errors = []);
};

# Calls visit(path, leaf) for each node below `node` that has a value.
var each_leaf = func(node, visit, prefix = "") {
    foreach (var child; node.getChildren()) {
        var path = prefix ~ child.getName() ~ (child.getIndex() ? "[" ~ child.getIndex() ~ "]" : "");
        if (child.getAttribute("children")) each_leaf(child, visit, path ~ "/");
        elsif (child.getType() != "NONE") visit(path, child);
    }
};

var is_absolute = func(path) path[0] == `/` or path[0] == `\\` or (size(path) > 1 and path[1] == `:`);

var found_models = {};  # by full path: the time until which the file is taken to exist

# The file that FlightGear would load for `path`, or nil: for a missing one it would show a glider.
var find_model = func(path) {
    if (find(".", split("/", path)[-1]) < 1) return nil;
    if (!is_absolute(path)) {
        # FlightGear searches the add-on's FGData folder, and property_lists lies beside the add-on.
        var found = resolvepath(path) or resolvepath("../../property_lists/" ~ path);
        return found == "" ? nil : found;
    }
    if ((found_models[path] or 0) > systime()) return path;
    var stat = call(func io.stat(path), [], nil, nil, var errors = []);
    # Outside the folders that Nasal may read, stat throws for a file that exists. It logs that, so
    # one answer serves a whole batch of objects.
    if (size(errors)) found_models[path] = systime() + 2;
    return (size(errors) or (stat != nil and stat[11] != "dir")) ? path : nil;
};

# Height of the terrain in metres, or nil where it is not loaded. Buildings have no material: look below them.
var ground_elevation_m = func(lat, lon) {
    var hit = geodinfo(lat, lon);
    var lowest = hit;
    for (var tries = 0; hit != nil and hit[1] == nil and tries < 12; tries += 1) {
        hit = geodinfo(lat, lon, hit[0] - 0.02);
        if (hit != nil) lowest = hit;
    }
    return lowest == nil ? nil : lowest[0];
};
