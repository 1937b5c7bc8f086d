<?xml version="1.0" encoding="UTF-8"?>
<!-- A sailing yacht under power. See docs/reference/types.md. -->
<PropertyList>
  <name>YACHT</name>
  <category>ship</category>
  <model>Models/Maritime/Civilian/SailBoatUnderPower11m.ac</model>
  <model-origin>
    <forward-m>0.34</forward-m>
  </model-origin>
  <length-m>11.37</length-m>
  <span-m>3.64</span-m>
  <cruise-speed-kt>6</cruise-speed-kt>
  <max-speed-kt>8</max-speed-kt>
  <acceleration-mps2>0.2</acceleration-mps2>
  <deceleration-mps2>0.2</deceleration-mps2>
  <turn-radius-m>15</turn-radius-m>
  <endurance-h>50</endurance-h>
  <hit-points>30</hit-points>
</PropertyList>
