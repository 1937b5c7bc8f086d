<?xml version="1.0" encoding="UTF-8"?>
<PropertyList>
  <path>bridge.ac</path>
  <animation>
    <type>rotate</type>
    <object-name>leaf-left</object-name>
    <property>bridge/leaves-deg</property>
    <center> <x-m>0</x-m> <y-m>-22</y-m> <z-m>6.5</z-m> </center>
    <axis> <x>1</x> <y>0</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>rotate</type>
    <object-name>leaf-right</object-name>
    <property>bridge/leaves-deg</property>
    <center> <x-m>0</x-m> <y-m>22</y-m> <z-m>6.5</z-m> </center>
    <axis> <x>-1</x> <y>0</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>rotate</type>
    <object-name>barrier-left</object-name>
    <property>bridge/barriers-deg</property>
    <center> <x-m>-4.6</x-m> <y-m>-34</y-m> <z-m>8</z-m> </center>
    <axis> <x>0</x> <y>1</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>rotate</type>
    <object-name>barrier-right</object-name>
    <property>bridge/barriers-deg</property>
    <center> <x-m>4.6</x-m> <y-m>34</y-m> <z-m>8</z-m> </center>
    <axis> <x>0</x> <y>-1</y> <z>0</z> </axis>
  </animation>
</PropertyList>
