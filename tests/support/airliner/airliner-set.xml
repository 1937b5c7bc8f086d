<?xml version="1.0" encoding="UTF-8"?>
<!-- A 737-800 that can only taxi: FlightGear's AI model on three sprung wheels. As in many flyable
     aircraft its origin is at the nose, 3 m up, and so is not the AI model's. -->
<PropertyList>
  <sim>
    <description>Boeing 737-800 on castors</description>
    <flight-model>jsb</flight-model>
    <aero>wheels</aero>
    <model><path>Aircraft/airliner/model.xml</path></model>
    <view>
      <internal>true</internal>
      <config><y-offset-m>0.8</y-offset-m><z-offset-m>2.4</z-offset-m></config>
    </view>
    <chase-distance-m>-50</chase-distance-m>
  </sim>
</PropertyList>
