# Entry points. FlightGear calls main() at start-up and after a reset, and unload() before a reload.

var FILES = [
    "util", "text", "scenery", "wire", "retired", "Listeners", "Scheduler", "HeldSwitch",
    "Playback", "Player", "Replay", "MapEntry", "Native", "Swap", "Fittings", "Animation", "AiObject", "Objects",
    "UdpChannels", "Link", "Commands", "Bridge",
    "UserFacts", "Gui", "Dialog", "Sign", "JetwayDialog", "Jetways", "StaticJetways",
    "TrafficFacts", "TrafficDialog", "Traffic", "Radio", "AtcDialog", "Pushback", "ApronDialog", "Notice",
];

var ORIGINAL_ID = "org.flightgear.addons.fgai";

var parts = [];

var main = func(addon) {
    # The copy that `fgai install` makes stands back for one that is given with --addon.
    if (addon.id != ORIGINAL_ID and getprop("/addons/by-id/" ~ ORIGINAL_ID ~ "/path") != nil) return;

    var namespace = "__addon[" ~ addon.id ~ "]__";
    foreach (var file; FILES) io.load_nasal(addon.basePath ~ "/" ~ file ~ ".nas", namespace);

    props.globals.initNode(SWITCH_PATH, "animated", "STRING");
    var scheduler = Scheduler.new();
    scheduler.on_tick(func retired.prune());
    var playback = Playback.new(scheduler);
    var objects = Objects.new(scheduler, playback);
    var bridge = Bridge.new(addon.basePath, scheduler, playback, objects);
    var (gui, radio) = (Gui.new(scheduler), Radio.new());
    parts = [Jetways.new(objects, gui), Traffic.new(gui), AtcDialog.new(gui, radio), ApronDialog.new(gui), radio, gui];
    append(parts, Pushback.new(), UserFacts.new(scheduler), bridge, objects, playback, scheduler);
    append(parts, Replay.new(playback), Notice.new(objects, addon.version.str()), StaticJetways.new());

    props.globals.getNode("/fgai/version", 1).setValue(addon.version.str());
    props.globals.getNode("/fgai/ready", 1).setBoolValue(1);
};

var unload = func {
    if (!size(parts)) return;
    props.globals.getNode("/fgai/ready", 1).setBoolValue(0);
    foreach (var part; parts) part.del();
    parts = [];
};
