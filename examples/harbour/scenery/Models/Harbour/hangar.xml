<?xml version="1.0" encoding="UTF-8"?>
<PropertyList>
  <path>hangar.ac</path>
  <animation>
    <type>translate</type>
    <object-name>door-left</object-name>
    <property>door/open-m</property>
    <axis> <x>0</x> <y>-1</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>translate</type>
    <object-name>door-right</object-name>
    <property>door/open-m</property>
    <axis> <x>0</x> <y>1</y> <z>0</z> </axis>
  </animation>
</PropertyList>
