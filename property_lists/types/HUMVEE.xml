<?xml version="1.0" encoding="UTF-8"?>
<!-- A military utility vehicle. See docs/types.md. -->
<PropertyList>
  <name>HUMVEE</name>
  <category>vehicle</category>
  <model>Models/Military/humvee-pickup-odrab-low-poly.ac</model>
  <model-origin>
    <forward-m>0.53</forward-m>
    <up-m>0.03</up-m>
  </model-origin>
  <length-m>4.65</length-m>
  <span-m>2.19</span-m>
  <nose-gear-forward-m>1.82</nose-gear-forward-m>
  <main-gear-forward-m>-1.48</main-gear-forward-m>
  <gear-track-m>1.84</gear-track-m>
  <cruise-speed-kt>35</cruise-speed-kt>
  <max-speed-kt>60</max-speed-kt>
  <acceleration-mps2>1.5</acceleration-mps2>
  <deceleration-mps2>3.5</deceleration-mps2>
  <turn-radius-m>7.5</turn-radius-m>
  <endurance-h>8</endurance-h>
</PropertyList>
