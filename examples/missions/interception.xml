<?xml version="1.0" encoding="UTF-8"?>
<!-- Two F-16s patrol off Keflavik. Once you are 800 ft up, or after five minutes, they make gun passes at you.
     When you are 30 km away they go back to patrol. You are told of each hit, and never harmed. -->
<PropertyList>
  <name>Interception</name>
  <group>
    <name>Bandit</name>
    <type>F16</type>
    <units>2</units>
    <country>RED</country>
    <waypoint>
      <latitude-deg>64.03</latitude-deg> <longitude-deg>-22.85</longitude-deg>
      <altitude-ft>4000</altitude-ft>
      <action>
        <type>set-property</type> <property>/fgai/user/country</property> <value>BLUE</value>
      </action>
      <action>
        <type>engage-in-zone</type>
        <kind>user</kind>
        <latitude-deg>64.0</latitude-deg> <longitude-deg>-22.7</longitude-deg> <radius-m>30000</radius-m>
        <start-when><property>/position/altitude-agl-ft</property><above>800</above></start-when>
        <start-when><duration-s>300</duration-s></start-when>
      </action>
      <action>
        <type>orbit</type>
        <pattern>racetrack</pattern> <course-deg>110</course-deg> <length-m>6000</length-m>
        <speed-kt>300</speed-kt>
      </action>
    </waypoint>
  </group>
</PropertyList>
