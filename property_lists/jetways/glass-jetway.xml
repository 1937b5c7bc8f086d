<?xml version="1.0" encoding="UTF-8"?>
<!-- Include this in a jetway's property file, and add a name and a rest pose. -->
<PropertyList include="generic-jetway.xml">
  <!-- Its pivots and cab are the generic model's. -->
  <animated-model>jetways/glass.xml</animated-model>
</PropertyList>
