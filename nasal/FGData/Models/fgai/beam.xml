<?xml version="1.0" encoding="UTF-8"?>
<!-- A landing or taxi light. It faces forward, and has no back. -->
<PropertyList include="flash.xml">
  <offsets> <heading-deg>-90</heading-deg> </offsets>
  <animation n="0"> <type>noshadow</type> </animation>
</PropertyList>
