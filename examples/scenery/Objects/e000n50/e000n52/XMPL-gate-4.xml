<?xml version="1.0" encoding="UTF-8"?>
<PropertyList include="jetways/generic-jetway.xml">
  <name>Gate 4</name>
  <jetway>
    <extension-m>3</extension-m>
    <heading-deg>-5</heading-deg>
    <cab-heading-deg>-30</cab-heading-deg>
    <sign type="string">4</sign>
  </jetway>
</PropertyList>
