<?xml version="1.0" encoding="UTF-8"?>
<PropertyList include="jet.xml">
  <fx> <engine> <path>Sounds/helicopter.wav</path> </engine> </fx>
</PropertyList>
