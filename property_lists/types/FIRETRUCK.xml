<?xml version="1.0" encoding="UTF-8"?>
<!-- An airport fire engine. See docs/reference/types.md. -->
<PropertyList>
  <name>FIRETRUCK</name>
  <category>vehicle</category>
  <model>Models/Airport/Vehicle/hoskosh-ti-1500.ac</model>
  <model-origin>
    <forward-m>0.04</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>9.30</length-m>
  <span-m>2.92</span-m>
  <nose-gear-forward-m>2.67</nose-gear-forward-m>
  <main-gear-forward-m>-2.65</main-gear-forward-m>
  <gear-track-m>2.29</gear-track-m>
  <cruise-speed-kt>35</cruise-speed-kt>
  <max-speed-kt>60</max-speed-kt>
  <acceleration-mps2>1.2</acceleration-mps2>
  <deceleration-mps2>3.0</deceleration-mps2>
  <turn-radius-m>12</turn-radius-m>
  <endurance-h>6</endurance-h>
  <hit-points>40</hit-points>
</PropertyList>
