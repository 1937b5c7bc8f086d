<?xml version="1.0" encoding="UTF-8"?>
<!-- A cruise ship. See docs/reference/types.md. -->
<PropertyList>
  <name>CRUISE</name>
  <category>ship</category>
  <model>Models/Maritime/Civilian/CruiseShip.xml</model>
  <model-origin>
    <forward-m>6.59</forward-m>
  </model-origin>
  <length-m>215.49</length-m>
  <span-m>27.34</span-m>
  <cruise-speed-kt>19</cruise-speed-kt>
  <max-speed-kt>23</max-speed-kt>
  <acceleration-mps2>0.05</acceleration-mps2>
  <deceleration-mps2>0.05</deceleration-mps2>
  <turn-radius-m>450</turn-radius-m>
  <endurance-h>350</endurance-h>
  <hit-points>650</hit-points>
</PropertyList>
