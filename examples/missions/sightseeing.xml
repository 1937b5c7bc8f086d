<?xml version="1.0" encoding="UTF-8"?>
<!-- A Cessna leaves Keflavik, circles the Blue Lagoon, is over the Reykjanes lighthouse on the
     stroke of 09:15, follows the coast home and lands. -->
<PropertyList>
  <name>Reykjanes sightseeing</name>
  <start-time>09:00:00</start-time>
  <group>
    <name>Puffin</name>
    <type>C172</type>
    <waypoint>
      <type>takeoff-runway</type>
      <airport>BIKF</airport>
      <runway>10</runway>
    </waypoint>
    <waypoint>
      <name>Blue Lagoon</name>
      <type>fly-over</type>
      <latitude-deg>63.880</latitude-deg> <longitude-deg>-22.449</longitude-deg>
      <altitude-ft>1500</altitude-ft> <altitude-type>radio</altitude-type>
      <speed-kt>100</speed-kt>
      <action>
        <type>orbit</type> <radius-m>800</radius-m> <laps>1</laps>
      </action>
    </waypoint>
    <waypoint>
      <name>Grindavik</name>
      <latitude-deg>63.835</latitude-deg> <longitude-deg>-22.435</longitude-deg>
      <altitude-ft>1000</altitude-ft> <altitude-type>radio</altitude-type>
    </waypoint>
    <waypoint>
      <name>Lighthouse</name>
      <type>fly-over</type>
      <latitude-deg>63.816</latitude-deg> <longitude-deg>-22.704</longitude-deg>
      <altitude-ft>1200</altitude-ft> <altitude-type>baro</altitude-type>
      <time>09:15:00</time>
    </waypoint>
    <waypoint>
      <name>Hafnir</name>
      <latitude-deg>63.935</latitude-deg> <longitude-deg>-22.760</longitude-deg>
    </waypoint>
    <waypoint>
      <type>landing</type>
      <airport>BIKF</airport>
      <runway>10</runway>
    </waypoint>
  </group>
</PropertyList>
