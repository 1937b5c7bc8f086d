<?xml version="1.0" encoding="UTF-8"?>
<!-- A container ship. See docs/reference/types.md. -->
<PropertyList>
  <name>CARGO</name>
  <category>ship</category>
  <model>Models/Maritime/Civilian/ContainerShip.xml</model>
  <model-origin>
    <forward-m>-0.34</forward-m>
  </model-origin>
  <length-m>240.74</length-m>
  <span-m>38.81</span-m>
  <cruise-speed-kt>18</cruise-speed-kt>
  <max-speed-kt>23</max-speed-kt>
  <acceleration-mps2>0.03</acceleration-mps2>
  <deceleration-mps2>0.03</deceleration-mps2>
  <turn-radius-m>550</turn-radius-m>
  <endurance-h>600</endurance-h>
  <role>merchant</role>
  <hit-points>600</hit-points>
</PropertyList>
