<?xml version="1.0" encoding="UTF-8"?>
<!-- A tug. -->
<PropertyList include="vehicle.xml">
  <path>towtug.ac</path>
  <animation n="5">
    <type>rotate</type> <object-name>Reach</object-name> <property>bar/angle-deg</property>
    <center> <x-m>-2.5</x-m> </center> <axis> <z>1</z> </axis>
  </animation>
  <animation n="6">
    <type>scale</type> <object-name>Reach</object-name> <property>lift/reach-m</property> <x-min>0.01</x-min>
    <y-factor>0</y-factor> <y-offset>1</y-offset> <z-factor>0</z-factor> <z-offset>1</z-offset>
    <center> <x-m>-2.5</x-m> </center>
  </animation>
</PropertyList>
