<?xml version="1.0" encoding="UTF-8"?>
<!-- A landing or taxi light: large from ahead, and nothing from behind. -->
<PropertyList>
  <model> <name>Beam</name> <path>white.xml</path> </model>
  <animation>
    <type>flash</type> <object-name>Beam</object-name>
    <axis> <x>-1</x> <y>0</y> <z>0</z> </axis>
    <power>2</power> <factor>3.5</factor> <offset>0</offset> <min>0</min> <max>3.5</max>
    <two-sides type="bool">false</two-sides>
  </animation>
</PropertyList>
