<?xml version="1.0" encoding="UTF-8"?>
<!-- Include this in a jetway's property file, and add a name and a rest pose. -->
<PropertyList include="generic-jetway.xml">
  <animated-model>jetways/EHAM_gate.xml</animated-model>

  <!-- It has no hood. The tunnel's width is that over its legs. -->
  <geometry>
    <rotunda-x-m>24.892</rotunda-x-m>
    <rotunda-y-m>0.01</rotunda-y-m>
    <pitch-x-m>25.7</pitch-x-m>
    <pitch-z-m>5.041</pitch-z-m>
    <cab-x-m>44.064</cab-x-m>
    <cab-left-m>-0.073</cab-left-m>
    <hood-x-m>45.407</hood-x-m>
    <hood-z-m>5.084</hood-z-m>
    <lip-x-m>45.906</lip-x-m>
    <lip-left-m>-0.011</lip-left-m>
    <lip-z-m>5.084</lip-z-m>
    <cab-width-m>2.8</cab-width-m>
    <tunnel-width-m>5.4</tunnel-width-m>
    <stairs-m>0</stairs-m>
    <min-extension-m>-4.15</min-extension-m>
    <max-extension-m>7.65</max-extension-m>
    <docked-hood-deg>0</docked-hood-deg>
  </geometry>
</PropertyList>
