<?xml version="1.0" encoding="UTF-8"?>
<!-- A frigate sails south through the bridge off Keflavik. -->
<PropertyList>
  <name>Harbour</name>
  <group>
    <name>Frigate</name>
    <type>FRIGATE</type>
    <waypoint>
      <latitude-deg>64.0056</latitude-deg> <longitude-deg>-22.5385</longitude-deg>
    </waypoint>
    <waypoint>
      <latitude-deg>63.995</latitude-deg> <longitude-deg>-22.5385</longitude-deg>
      <speed-kt>10</speed-kt>
    </waypoint>
  </group>
</PropertyList>
