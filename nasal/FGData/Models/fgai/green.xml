<?xml version="1.0" encoding="UTF-8"?>
<PropertyList include="white.xml">
  <path>green.ac</path>
</PropertyList>
