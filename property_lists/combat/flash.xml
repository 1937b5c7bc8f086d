<?xml version="1.0" encoding="UTF-8"?>
<!-- Made by make_models.py. -->
<PropertyList>
  <path>flash.ac</path>
  <animation><type>translate</type><object-name>puff0</object-name><property>effect/size-m</property><factor>0.00</factor><axis><x>1</x></axis></animation>
  <animation><type>billboard</type><object-name>puff0</object-name><spherical>true</spherical></animation>
  <animation><type>scale</type><object-name>puff0</object-name><property>effect/size-m</property></animation>
  <animation><type>translate</type><object-name>puff1</object-name><property>effect/size-m</property><factor>0.05</factor><axis><x>1</x></axis></animation>
  <animation><type>billboard</type><object-name>puff1</object-name><spherical>true</spherical></animation>
  <animation><type>scale</type><object-name>puff1</object-name><property>effect/size-m</property></animation>
  <animation><enable-hot>false</enable-hot></animation>
</PropertyList>
