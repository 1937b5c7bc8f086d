<?xml version="1.0" encoding="UTF-8"?>
<!-- The same with a pushback of its own, of FlightGear's older kind. -->
<PropertyList include="airliner-set.xml">
  <sim>
    <model> <pushback> <kp type="double">1</kp> <target-speed-fps type="double">0</target-speed-fps> </pushback> </model>
  </sim>
  <nasal>
    <tug>
      <script>
        var relay = maketimer(0, func {
            setprop("/fdm/jsbsim/taxi/speed-fps", getprop("/sim/model/pushback/target-speed-fps") * 1.1);
            setprop("/fdm/jsbsim/fcs/steer-cmd-norm", getprop("/controls/flight/rudder"));
        });
        relay.start();
      </script>
    </tug>
  </nasal>
</PropertyList>
