<?xml version="1.0" encoding="UTF-8"?>
<PropertyList>
  <comm-radio><name>comm</name><number>0</number></comm-radio>
  <comm-radio><name>comm</name><number>1</number></comm-radio>
  <tcas><name>tcas</name><number>0</number></tcas>
</PropertyList>
