<?xml version="1.0" encoding="UTF-8"?>
<!-- FlightGear's static jetways. Each <file> is in Models/Airport/Jetway.
     x-m and y-m place the rotunda in the static model's axes. turn-deg is the direction in which the
     tunnel would leave it unswung, counter-clockwise from +x. <rest> poses the generic jetway to match. -->
<PropertyList>
  <model>
    <file>jetway-movable.xml</file>
    <file>jetway-movable.ac</file>
    <rest><extension-m>7.24</extension-m><cab-heading-deg>-90</cab-heading-deg></rest>
  </model>
  <model>
    <file>AutoGate.xml</file>
    <file>AutoGate-ba.ac</file>
    <x-m>-10</x-m><y-m>20</y-m><turn-deg>-90</turn-deg>
    <rest><extension-m>7.7</extension-m><cab-heading-deg>-90</cab-heading-deg></rest>
  </model>
  <model>
    <file>jetway.xml</file>
    <file>jetway-ba.xml</file>
    <file>jetway-ba.ac</file>
    <file>jetway-737-ba.xml</file>
    <file>jetway-737-ba.ac</file>
    <x-m>2.04</x-m><y-m>0.04</y-m>
    <rest>
      <extension-m>7.3</extension-m><heading-deg>-6.8</heading-deg>
      <pitch-deg>-4.8</pitch-deg><cab-heading-deg>-83.2</cab-heading-deg>
    </rest>
  </model>
  <model>
    <file>jetway-a320-ba.xml</file>
    <file>jetway-a320-ba.ac</file>
    <x-m>2.04</x-m><y-m>0.04</y-m>
    <rest>
      <extension-m>7.3</extension-m><heading-deg>-6.8</heading-deg>
      <pitch-deg>-2.5</pitch-deg><cab-heading-deg>-83.2</cab-heading-deg>
    </rest>
  </model>
  <model>
    <file>jetway-747-ba.xml</file>
    <file>jetway-747-ba.ac</file>
    <x-m>2.04</x-m><y-m>0.04</y-m>
    <rest>
      <extension-m>7.3</extension-m><heading-deg>-6.8</heading-deg>
      <pitch-deg>1.3</pitch-deg><cab-heading-deg>-83.2</cab-heading-deg>
    </rest>
  </model>
  <model>
    <file>generic.xml</file>
    <file>generic.ac</file>
    <file>glass.xml</file>
    <file>glass.ac</file>
    <!-- FlightGear's own jetway module uses these too, so only an overlay hides them. -->
    <is-shared>true</is-shared>
    <x-m>2.04</x-m><y-m>0.04</y-m>
  </model>

  <!-- Known, but the generic jetway cannot stand in for them. -->
  <model>
    <file>jetway-movable-2.xml</file>
    <file>jetway-movable-3.xml</file>
    <file>EDDM_jetway.ac</file>
    <stays-because>the model includes fixed corridors, which would be lost</stays-because>
  </model>
  <model>
    <file>DockingGate.xml</file>
    <file>DockingGate-ba.ac</file>
    <stays-because>the model has no rotunda</stays-because>
  </model>
</PropertyList>
