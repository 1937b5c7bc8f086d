<?xml version="1.0" encoding="UTF-8"?>
<!-- The generic jetway with walls of glass. -->
<PropertyList include="generic.xml">
  <path>fgai-glass.ac</path>
</PropertyList>
