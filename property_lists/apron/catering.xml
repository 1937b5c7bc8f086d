<?xml version="1.0" encoding="UTF-8"?>
<!-- A catering truck. -->
<PropertyList include="vehicle.xml">
  <path>catering.ac</path>
  <animation n="5">
    <type>translate</type> <object-name>Lift</object-name> <property>lift/height-m</property>
    <interpolation>
      <entry> <ind>1</ind> <dep>0</dep> </entry> <entry> <ind>9</ind> <dep>8</dep> </entry>
    </interpolation>
    <axis> <z>1</z> </axis>
  </animation>
  <animation n="6">
    <type>translate</type> <object-name>Deck</object-name> <object-name>Reach</object-name> <property>lift/height-m</property>
    <interpolation>
      <entry> <ind>2.4</ind> <dep>1.4</dep> </entry> <entry> <ind>9</ind> <dep>8</dep> </entry>
    </interpolation>
    <axis> <z>1</z> </axis>
  </animation>
  <animation n="7">
    <type>scale</type> <object-name>Reach</object-name> <property>lift/reach-m</property> <x-min>0.01</x-min>
    <y-factor>0</y-factor> <y-offset>1</y-offset> <z-factor>0</z-factor> <z-offset>1</z-offset>
    <center> <x-m>-3.8</x-m> </center>
  </animation>
  <animation n="8">
    <type>scale</type> <object-name>Stretch</object-name> <property>lift/height-m</property> <z-min>1</z-min>
    <x-factor>0</x-factor> <x-offset>1</x-offset> <y-factor>0</y-factor> <y-offset>1</y-offset>
  </animation>
</PropertyList>
