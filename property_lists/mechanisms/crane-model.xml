<?xml version="1.0" encoding="UTF-8"?>
<PropertyList>
  <path>crane.ac</path>
  <animation>
    <type>rotate</type>
    <object-name>jib</object-name>
    <object-name>trolley</object-name>
    <object-name>ropes</object-name>
    <object-name>spreader</object-name>
    <object-name>jaw-left</object-name>
    <object-name>jaw-right</object-name>
    <property>crane/slew-deg</property>
    <center> <x-m>0</x-m> <y-m>0</y-m> <z-m>0</z-m> </center>
    <axis> <x>0</x> <y>0</y> <z>-1</z> </axis>
  </animation>
  <animation>
    <type>translate</type>
    <object-name>trolley</object-name>
    <object-name>ropes</object-name>
    <object-name>spreader</object-name>
    <object-name>jaw-left</object-name>
    <object-name>jaw-right</object-name>
    <property>crane/trolley-m</property>
    <offset-m>-12</offset-m>
    <axis> <x>1</x> <y>0</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>translate</type>
    <object-name>spreader</object-name>
    <object-name>jaw-left</object-name>
    <object-name>jaw-right</object-name>
    <property>crane/hoist-m</property>
    <axis> <x>0</x> <y>0</y> <z>-1</z> </axis>
  </animation>
  <animation>
    <type>scale</type>
    <object-name>ropes</object-name>
    <property>crane/hoist-m</property>
    <x-factor>0</x-factor>
    <x-offset>1</x-offset>
    <y-factor>0</y-factor>
    <y-offset>1</y-offset>
    <z-factor>0.33333</z-factor>
    <z-offset>1</z-offset>
    <center> <x-m>12</x-m> <y-m>0</y-m> <z-m>21.5</z-m> </center>
  </animation>
  <animation>
    <type>translate</type>
    <object-name>jaw-left</object-name>
    <property>crane/grip-norm</property>
    <factor>0.48</factor>
    <axis> <x>0</x> <y>1</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>translate</type>
    <object-name>jaw-right</object-name>
    <property>crane/grip-norm</property>
    <factor>0.48</factor>
    <axis> <x>0</x> <y>-1</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>rotate</type>
    <object-name>cargo</object-name>
    <property>cargo/slew-deg</property>
    <center> <x-m>0</x-m> <y-m>0</y-m> <z-m>0</z-m> </center>
    <axis> <x>0</x> <y>0</y> <z>-1</z> </axis>
  </animation>
  <animation>
    <type>translate</type>
    <object-name>cargo</object-name>
    <property>cargo/trolley-m</property>
    <offset-m>-24</offset-m>
    <axis> <x>1</x> <y>0</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>translate</type>
    <object-name>cargo</object-name>
    <property>cargo/hoist-m</property>
    <offset-m>-15</offset-m>
    <axis> <x>0</x> <y>0</y> <z>-1</z> </axis>
  </animation>
</PropertyList>
