<?xml version="1.0" encoding="UTF-8"?>
<!-- A small passenger ferry. See docs/reference/types.md. -->
<PropertyList>
  <name>FERRY</name>
  <category>ship</category>
  <model>Models/Maritime/Civilian/MediumFerry.xml</model>
  <model-origin>
    <forward-m>-0.04</forward-m>
  </model-origin>
  <length-m>20.50</length-m>
  <span-m>3.48</span-m>
  <cruise-speed-kt>15</cruise-speed-kt>
  <max-speed-kt>22</max-speed-kt>
  <acceleration-mps2>0.3</acceleration-mps2>
  <deceleration-mps2>0.4</deceleration-mps2>
  <turn-radius-m>50</turn-radius-m>
  <endurance-h>12</endurance-h>
  <hit-points>60</hit-points>
</PropertyList>
