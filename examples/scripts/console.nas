# The same job in Nasal: paste it into FlightGear's Nasal console.

var name = "Þór's \"sock\" <1>";
var word = '"' ~ string.replace(name, '"', '""') ~ '"';

var listener = setlistener("/fgai/reports/console", func(report) {
    if (report.getValue() == "") return;
    removelistener(listener);
    if (find("ok", report.getValue()) != 0) return gui.popupTip(report.getValue());
    setprop("/fgai/commands/console-move", "task " ~ word ~ " move right-m=10 seconds=1");
});
setprop("/fgai/commands/console", "spawn Models/Airport/windsock.xml " ~ word ~ " forward-m=30");
