<?xml version="1.0" encoding="UTF-8"?>
<!-- A hatchback. See docs/reference/types.md. -->
<PropertyList>
  <name>CAR</name>
  <category>vehicle</category>
  <model>Scenery/Models/Transport/hatchback_red.ac</model>
  <model-origin>
    <forward-m>-0.26</forward-m>
  </model-origin>
  <length-m>4.30</length-m>
  <span-m>1.83</span-m>
  <nose-gear-forward-m>1.37</nose-gear-forward-m>
  <main-gear-forward-m>-1.41</main-gear-forward-m>
  <gear-track-m>1.58</gear-track-m>
  <cruise-speed-kt>45</cruise-speed-kt>
  <max-speed-kt>90</max-speed-kt>
  <acceleration-mps2>2.5</acceleration-mps2>
  <deceleration-mps2>4.0</deceleration-mps2>
  <turn-radius-m>5.5</turn-radius-m>
  <endurance-h>8</endurance-h>
  <hit-points>20</hit-points>
</PropertyList>
