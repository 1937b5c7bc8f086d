<?xml version="1.0" encoding="UTF-8"?>
<!-- A brighter lamp. -->
<PropertyList include="white.xml">
  <animation n="1">
    <interpolation>
      <entry> <ind>0</ind> <dep>2.2</dep> </entry>
      <entry> <ind>300</ind> <dep>8</dep> </entry>
      <entry> <ind>3000</ind> <dep>45</dep> </entry>
      <entry> <ind>12000</ind> <dep>110</dep> </entry>
    </interpolation>
  </animation>
</PropertyList>
