<?xml version="1.0" encoding="UTF-8"?>
<!-- A lamp. It grows with the distance, so that it stays a point of light. -->
<PropertyList>
  <path>white.ac</path>
  <animation> <type>billboard</type> <spherical type="bool">true</spherical> </animation>
  <animation>
    <type>dist-scale</type> <object-name>Lamp</object-name>
    <interpolation>
      <entry> <ind>0</ind> <dep>0.8</dep> </entry>
      <entry> <ind>300</ind> <dep>3</dep> </entry>
      <entry> <ind>3000</ind> <dep>16</dep> </entry>
      <entry> <ind>12000</ind> <dep>40</dep> </entry>
    </interpolation>
  </animation>
  <animation> <enable-hot type="bool">false</enable-hot> </animation>
</PropertyList>
