<?xml version="1.0" encoding="UTF-8"?>
<!-- A delivery van. See docs/reference/types.md. -->
<PropertyList>
  <name>VAN</name>
  <category>vehicle</category>
  <model>Scenery/Models/Transport/van_red.ac</model>
  <model-origin>
    <forward-m>0.02</forward-m>
    <up-m>-0.01</up-m>
  </model-origin>
  <length-m>5.38</length-m>
  <span-m>2.58</span-m>
  <nose-gear-forward-m>1.70</nose-gear-forward-m>
  <main-gear-forward-m>-1.65</main-gear-forward-m>
  <gear-track-m>1.97</gear-track-m>
  <cruise-speed-kt>40</cruise-speed-kt>
  <max-speed-kt>75</max-speed-kt>
  <acceleration-mps2>1.8</acceleration-mps2>
  <deceleration-mps2>3.5</deceleration-mps2>
  <turn-radius-m>6.5</turn-radius-m>
  <endurance-h>9</endurance-h>
  <hit-points>20</hit-points>
</PropertyList>
