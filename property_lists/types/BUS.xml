<?xml version="1.0" encoding="UTF-8"?>
<!-- An apron bus. See docs/reference/types.md. -->
<PropertyList>
  <name>BUS</name>
  <category>vehicle</category>
  <model>Scenery/Models/Airport/Vehicle/Cobus_3000.ac</model>
  <model-origin>
    <forward-m>-0.03</forward-m>
  </model-origin>
  <length-m>13.91</length-m>
  <span-m>3.30</span-m>
  <nose-gear-forward-m>4.31</nose-gear-forward-m>
  <main-gear-forward-m>-2.96</main-gear-forward-m>
  <gear-track-m>2.82</gear-track-m>
  <cruise-speed-kt>16</cruise-speed-kt>
  <max-speed-kt>27</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>2.0</deceleration-mps2>
  <turn-radius-m>12</turn-radius-m>
  <endurance-h>12</endurance-h>
  <hit-points>60</hit-points>
</PropertyList>
