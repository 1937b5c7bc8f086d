# What FlightGear has: model files, and the terrain's height.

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

# Those that may have timetables. No property lists the folders of --data: at most the first one is found.
var data_folders = func {
    var timetables = resolvepath("AI/Traffic");
    var folders = timetables == "" ? [] : [substr(timetables, 0, size(timetables) - size("/AI/Traffic"))];
    var terrasync = text_at(props.globals, "/sim/terrasync/scenery-dir");
    if (terrasync != "") append(folders, terrasync);
    foreach (var addon; addons.registeredAddons()) append(folders, addon.basePath ~ "/FGData");
    return folders;
};

# The terrain's height in metres and its material, or nil where it is not loaded. Buildings have no material: look below them.
var ground_at = func(lat, lon) {
    var hit = geodinfo(lat, lon);
    var lowest = hit;
    for (var tries = 0; hit != nil and hit[1] == nil and tries < 12; tries += 1) {
        hit = geodinfo(lat, lon, hit[0] - 0.02);
        if (hit != nil) lowest = hit;
    }
    return lowest;
};

var ground_elevation_m = func(lat, lon) {
    var hit = ground_at(lat, lon);
    return hit == nil ? nil : hit[0];
};
