<?xml version="1.0" encoding="UTF-8"?>
<!-- Four F-16s cross Keflavik at 12:01:00 sharp, change formation, and come round again for ever.
     Set the flag "display" and they break off for a lap over the airfield. -->
<PropertyList>
  <name>Four-ship flypast</name>
  <start-time>12:00:00</start-time>
  <group>
    <name>Viper</name>
    <type>F16</type>
    <units>4</units>
    <options>
      <formation>finger-four</formation>
    </options>
    <waypoint>
      <latitude-deg>63.985</latitude-deg> <longitude-deg>-22.80</longitude-deg>
      <altitude-ft>1500</altitude-ft>
      <action>
        <type>whenever</type>
        <when><flag>display</flag></when>
        <task>
          <type>orbit</type>
          <latitude-deg>63.985</latitude-deg> <longitude-deg>-22.62</longitude-deg>
          <radius-m>3000</radius-m> <laps>1</laps>
        </task>
      </action>
    </waypoint>
    <waypoint>
      <name>Flypast</name>
      <type>fly-over</type>
      <latitude-deg>63.985</latitude-deg> <longitude-deg>-22.62</longitude-deg>
      <time>12:01:00</time>
    </waypoint>
    <waypoint>
      <latitude-deg>63.985</latitude-deg> <longitude-deg>-22.45</longitude-deg>
      <altitude-ft>3000</altitude-ft> <speed-kt>300</speed-kt>
      <action><type>set-option</type><formation>echelon-right</formation></action>
    </waypoint>
    <waypoint>
      <latitude-deg>64.08</latitude-deg> <longitude-deg>-22.50</longitude-deg>
      <speed-kt>300</speed-kt>
    </waypoint>
    <waypoint>
      <latitude-deg>64.08</latitude-deg> <longitude-deg>-22.85</longitude-deg>
      <speed-kt>300</speed-kt>
      <action><type>set-option</type><formation>finger-four</formation></action>
      <action><type>switch-waypoint</type><number>0</number></action>
    </waypoint>
  </group>
</PropertyList>
