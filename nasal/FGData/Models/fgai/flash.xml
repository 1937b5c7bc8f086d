<?xml version="1.0" encoding="UTF-8"?>
<!-- A strobe. -->
<PropertyList>
  <model> <name>Flash</name> <path>white.xml</path> </model>
  <animation>
    <type>scale</type> <object-name>Flash</object-name>
    <x-offset>2.5</x-offset> <y-offset>2.5</y-offset> <z-offset>2.5</z-offset>
  </animation>
</PropertyList>
