<?xml version="1.0" encoding="UTF-8"?>
<!-- Include this in a jetway's property file, and add a name and a rest pose. -->
<PropertyList include="generic-jetway.xml">
  <animated-model>jetways/EHAM_gate_2.xml</animated-model>

  <!-- It has no hood. -->
  <geometry>
    <rotunda-x-m>15.257</rotunda-x-m>
    <rotunda-y-m>-0.06</rotunda-y-m>
    <pitch-x-m>15.257</pitch-x-m>
    <pitch-z-m>7.675</pitch-z-m>
    <cab-x-m>34.427</cab-x-m>
    <hood-x-m>35.734</hood-x-m>
    <hood-z-m>6.322</hood-z-m>
    <lip-x-m>36.233</lip-x-m>
    <lip-left-m>0.063</lip-left-m>
    <lip-z-m>6.322</lip-z-m>
    <cab-width-m>2.8</cab-width-m>
    <tunnel-width-m>4.1</tunnel-width-m>
    <stairs-m>0</stairs-m>
    <min-extension-m>-0.5</min-extension-m>
    <max-extension-m>9.4</max-extension-m>
    <docked-hood-deg>0</docked-hood-deg>
  </geometry>
</PropertyList>
