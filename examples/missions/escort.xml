<?xml version="1.0" encoding="UTF-8"?>
<!-- Two F-16s wait off Keflavik. Once you are airborne they join on your wing, and when you
     come down again they go back to wait. -->
<PropertyList>
  <name>Escort</name>
  <group>
    <name>Guard</name>
    <type>F16</type>
    <units>2</units>
    <options>
      <formation>echelon-right</formation>
    </options>
    <waypoint>
      <latitude-deg>64.03</latitude-deg> <longitude-deg>-22.75</longitude-deg>
      <altitude-ft>4000</altitude-ft>
      <action>
        <type>whenever</type>
        <name>escort</name>
        <when><property>/position/altitude-agl-ft</property><above>800</above></when>
        <task>
          <type>follow</type>
          <target>user</target>
          <stop-when><property>/position/altitude-agl-ft</property><below>400</below></stop-when>
        </task>
      </action>
      <action>
        <type>orbit</type>
        <pattern>racetrack</pattern> <course-deg>110</course-deg> <length-m>8000</length-m>
        <speed-kt>250</speed-kt>
      </action>
    </waypoint>
  </group>
</PropertyList>
