<?xml version="1.0" encoding="UTF-8"?>
<!-- An aircraft tug. See docs/reference/types.md. -->
<PropertyList>
  <name>TUG</name>
  <category>vehicle</category>
  <model>Models/Airport/Pushback/Douglas.ac</model>
  <model-origin>
    <forward-m>-0.87</forward-m>
  </model-origin>
  <length-m>7.67</length-m>
  <span-m>4.16</span-m>
  <nose-gear-forward-m>0.52</nose-gear-forward-m>
  <main-gear-forward-m>-3.18</main-gear-forward-m>
  <gear-track-m>3.10</gear-track-m>
  <cruise-speed-kt>10</cruise-speed-kt>
  <max-speed-kt>16</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>2.0</deceleration-mps2>
  <turn-radius-m>7</turn-radius-m>
  <endurance-h>10</endurance-h>
  <hit-points>30</hit-points>
</PropertyList>
