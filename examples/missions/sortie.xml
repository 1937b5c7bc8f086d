<?xml version="1.0" encoding="UTF-8"?>
<!-- Two A-10s leave their stands at Keflavik, take fuel over the bay, attack a column on the lava fields,
     and park at Reykjavik. Tune 127.5 to hear them. -->
<PropertyList>
  <name>Sortie</name>
  <start-time>12:00:00</start-time>

  <group>
    <name>Hog</name> <type>A10</type> <units>2</units> <country>BLUE</country>
    <waypoint>
      <type>takeoff-ramp</type> <airport>BIKF</airport>
      <action> <type>set-frequency</type> <mhz>127.5</mhz> </action>
    </waypoint>
    <waypoint>
      <name>Tanker</name>
      <latitude-deg>N64 08</latitude-deg> <longitude-deg>W22 45</longitude-deg> <altitude-ft>FL70</altitude-ft>
      <action> <type>say</type> <text>Shell, Hog, two A-10s joining for fuel</text> </action>
      <action> <type>refuel</type> <target>Shell</target> </action>
    </waypoint>
    <waypoint>
      <name>Target</name>
      <latitude-deg>N64 01</latitude-deg> <longitude-deg>W22 22</longitude-deg> <altitude-ft>3000</altitude-ft>
      <action> <type>say</type> <text>Hog, in from the north</text> </action>
      <action> <type>attack-group</type> <target>Column</target> </action>
      <action> <type>say</type> <text>Hog, off target, going to Reykjavik</text> </action>
    </waypoint>
    <waypoint> <type>landing</type> <airport>BIRK</airport> </waypoint>
  </group>

  <group>
    <name>Shell</name> <type>K35R</type> <country>BLUE</country>
    <waypoint>
      <latitude-deg>N64 14</latitude-deg> <longitude-deg>W22 35</longitude-deg> <altitude-ft>FL80</altitude-ft>
      <action>
        <type>orbit</type> <pattern>racetrack</pattern> <course-deg>90</course-deg> <speed-kt>220</speed-kt>
        <stop-when> <who>Column</who> <reading>destroyed</reading> </stop-when>
      </action>
    </waypoint>
    <waypoint> <type>landing</type> <airport>BIKF</airport> </waypoint>
  </group>

  <!-- It sets off when the A-10s are in the air. -->
  <group>
    <name>Column</name> <type>TRUCK</type> <units>3</units> <country>RED</country>
    <start-when> <who>Hog</who> <reading>height-ft</reading> <above>1000</above> </start-when>
    <waypoint> <latitude-deg>N63 56.0</latitude-deg> <longitude-deg>W22 24</longitude-deg> </waypoint>
    <waypoint>
      <latitude-deg>N63 56.6</latitude-deg> <longitude-deg>W22 20</longitude-deg> <speed-kt>12</speed-kt>
    </waypoint>
  </group>
</PropertyList>
