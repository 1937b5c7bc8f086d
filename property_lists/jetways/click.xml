<?xml version="1.0" encoding="UTF-8"?>
<!-- Include this in a jetway model's <animation>, and name the objects that take the click.
     It tells the add-on which AI object was hit. -->
<PropertyList>
  <type>pick</type>
  <action>
    <button>0</button>
    <binding>
      <command>property-assign</command>
      <property>/fgai/jetways/clicked</property>
      <property>id</property>
    </binding>
  </action>
</PropertyList>
