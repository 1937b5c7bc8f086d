<?xml version="1.0" encoding="UTF-8"?>
<PropertyList>
  <path>a-10.ac</path>
  <animation>
    <type>select</type>
    <object-name>gear</object-name>
    <condition>
      <greater-than> <property>gear/gear[0]/position-norm</property> <value>0.2</value> </greater-than>
    </condition>
  </animation>
</PropertyList>
